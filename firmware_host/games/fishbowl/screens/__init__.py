"""The screens of Fishbowl."""
