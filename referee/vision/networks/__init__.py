"""MediaPipe's two hand networks: one finds palms, and one places landmarks on a known hand."""

from referee.vision.networks.bundle import load_bundle
from referee.vision.networks.finder import Finder
from referee.vision.networks.follower import LANDMARK_PIXELS, Follower, Landmarks

__all__ = ["LANDMARK_PIXELS", "Finder", "Follower", "Landmarks", "load_bundle"]
