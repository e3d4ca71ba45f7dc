"""The pages for phones: a camera, a remote and a scoreboard."""
