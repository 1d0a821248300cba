"""Files in, students out. Nothing here touches a disk: `entries.Entry` is how a file arrives."""
