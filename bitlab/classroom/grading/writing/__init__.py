"""The last stage: the sheets, the report and the feedback."""
