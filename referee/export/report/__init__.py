"""The report: one self-contained HTML page with the standings and the evidence for every lock."""

from referee.export.report.page import write_report, write_video_report

__all__ = ["write_report", "write_video_report"]
