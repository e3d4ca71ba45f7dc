"""What is stored: rounds files, the log, results and profiles."""
