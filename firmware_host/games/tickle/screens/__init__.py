"""What is on the board at each point of the game. `flow.py` says which comes when."""
