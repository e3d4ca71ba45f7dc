"""The rules of Dexterity Jane. Standard library only."""
