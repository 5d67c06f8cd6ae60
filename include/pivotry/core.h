/// The version, and the status that calls return.
#ifndef PIVOTRY_CORE_H
#define PIVOTRY_CORE_H

#define PVY_VERSION_MAJOR 0
#define PVY_VERSION_MINOR 1
#define PVY_VERSION_PATCH 0

#if defined(_WIN32) && defined(PVY_BUILDING_SHARED)
#define PVY_EXPORT __declspec(dllexport)
#elif defined(PVY_BUILDING_SHARED)
#define PVY_EXPORT __attribute__((visibility("default")))
#else
#define PVY_EXPORT
#endif

#ifdef __cplusplus
#define PVY_API extern "C" PVY_EXPORT
#else
#define PVY_API PVY_EXPORT
#endif

/// A call that returns anything but PVY_OK has left its output as it was. A call that returns a
/// status checks its pointers for null; a call that returns a value needs valid pointers.
typedef enum pvy_status {
    PVY_OK = 0,
    PVY_INVALID = 1, ///< An argument is null, not finite or out of range, or the result would be.
    PVY_EMPTY = 2,   ///< There is no finite point to work on.
    PVY_BEHIND = 3,  ///< The point is not in front of the eye, so it has no pixel.
    PVY_IGNORED = 4  ///< The controller has no use for the event.
} pvy_status;

/// A short English description of a status. The string is static and never null.
PVY_API const char *pvy_status_text(pvy_status status);

/// The version of the library that is linked, as "major.minor.patch".
PVY_API const char *pvy_version(void);

#endif
