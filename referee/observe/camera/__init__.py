"""What the camera and the light do to the picture, told apart from what hands do."""
