"""Teachers' tools. A lesson's kernel never imports them."""
