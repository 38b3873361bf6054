"""The deals of the day: the same few boards for everyone, from the same seat, against two computers."""
