"""The window: screens, widgets and sound."""
