"""What a class's handed-in files say, taken together."""
