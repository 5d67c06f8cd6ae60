// Opening a path that may not lead out of a folder.
#ifndef BASE_BENEATH_H
#define BASE_BENEATH_H

// As open, for the folder that a path's last part lies in. The descriptor is an O_PATH one.
int open_folder_of(const char *path);

// As open. Unless `anchor` is null, the path must begin with the anchor's folder, and the kernel
// refuses any step out of that, by ".." or by a link. The error is then EXDEV, whatever lies
// outside.
int open_beneath(const char *anchor, const char *path, int flags);

#endif
