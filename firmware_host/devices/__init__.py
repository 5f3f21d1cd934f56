"""Device drivers: the only code that uses gpiozero, luma or pyserial.

The entry point is `hardware`.
"""
