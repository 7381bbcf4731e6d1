"""The first stage: the download, the roster, and the teacher's points and overrides."""
