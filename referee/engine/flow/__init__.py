"""A live game's flow: state machines with no clock, camera or file of their own."""
