"""Says why an answer is wrong: its cause, its place and its steps."""
