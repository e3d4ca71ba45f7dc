"""The screens of a game at the table, from roll call to podium."""
