/* Statuses, handles and places, which all of the C interface uses. */
#ifndef WAYFARE_BASICS_H
#define WAYFARE_BASICS_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WAYFARE_C_EXPORTS)
#define WAYFARE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WAYFARE_API __attribute__((visibility("default")))
#else
#define WAYFARE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t wayfare_status;
enum {
    WAYFARE_OK,
    WAYFARE_INVALID_ARGUMENT,
    WAYFARE_STALE_HANDLE,
    WAYFARE_OUT_OF_MEMORY,
    WAYFARE_INTERNAL_ERROR
};

/* Why this thread's last call failed. The text is valid until its next call, and is never null. */
WAYFARE_API const char* wayfare_message(void);
/* The library's version, such as "1.0.0". */
WAYFARE_API const char* wayfare_version(void);

/* Handles. 0 means none. Only an agent's handle is ever reused, and it is valid only with its own
 * navigator. */
typedef uint64_t wayfare_grid;
typedef uint64_t wayfare_route;
typedef uint64_t wayfare_navigator;
typedef uint64_t wayfare_agent;

/* No limit on work. One unit of work takes about as long as one step of A*. */
#define WAYFARE_UNLIMITED INT64_MAX

/* A tile, counted from the top left of a level (a floor). */
typedef struct wayfare_place {
    int32_t x, y, level;
} wayfare_place;

/* A rectangle of tiles. */
typedef struct wayfare_rect {
    int32_t x, y, width, height, level;
} wayfare_rect;

typedef struct wayfare_vector {
    double x, y;
} wayfare_vector;

/* A position in tiles, whose centres are at whole numbers. */
typedef struct wayfare_position {
    double x, y;
    int32_t level;
    int32_t state; /* In a position of an agent that you read, such as WAYFARE_MOVING. */
} wayfare_position;

/* The tiles on which a trip may end: one tile, any of several, or an area; or else all the tiles
 * that are near those. */
typedef struct wayfare_goal {
    const wayfare_rect* parts; /* A single tile has a width and height of 1. */
    size_t count;
    double range;  /* How far from a part a trip may end, in a straight line; 1.5 is next to it. */
    int32_t sight; /* Whether it also needs a clear line to that part. */
    int32_t reserved;
} wayfare_goal;

/* Converts between your world's units and tiles. */
typedef struct wayfare_scale {
    wayfare_vector origin;          /* The world position of the outer corner of tile 0,0. */
    double tile_width, tile_height; /* The height is negative if your y points up the map. */
} wayfare_scale;

WAYFARE_API wayfare_status wayfare_scale_to_map(const wayfare_scale* scale,
                                                const wayfare_vector* world, int32_t level,
                                                wayfare_position* position);
WAYFARE_API wayfare_status wayfare_scale_to_world(const wayfare_scale* scale,
                                                  const wayfare_position* position,
                                                  wayfare_vector* world);
/* The tile may lie off the map. */
WAYFARE_API wayfare_status wayfare_scale_tile_at(const wayfare_scale* scale,
                                                 const wayfare_vector* world, int32_t level,
                                                 wayfare_place* tile);

#ifdef __cplusplus
}
#endif

#endif
