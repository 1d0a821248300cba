"""The room: a server for one teacher's classes. It relays and stores, and runs nobody's code."""
