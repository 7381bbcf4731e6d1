"""For whoever writes a course: `new` starts one, and `build` makes its notebooks."""
