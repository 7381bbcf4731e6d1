"""The second stage: from each submission to its result. `marks.marked` is the way in."""
