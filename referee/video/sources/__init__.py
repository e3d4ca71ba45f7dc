"""Where live frames come from: cameras and streams, and how they fail."""
