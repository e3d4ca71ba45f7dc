"""Training and measuring the ear. models/HEARING.md has the commands."""
