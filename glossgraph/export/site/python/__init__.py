"""Python in the page: its runtime, and the code that is sent to it."""
