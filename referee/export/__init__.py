"""Files to share: annotated video, the report and the printable deck."""
