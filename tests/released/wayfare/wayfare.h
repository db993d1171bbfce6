/* Wayfare's C interface, for C99 and for any language that calls C.
 *
 * Every function that can fail returns a status, and wayfare_message() then says why. A call that
 * is refused changes nothing. A null pointer, or a handle that has been destroyed, is refused.
 *
 * An options struct begins with its size. Have its _defaults function fill it in, and then change
 * what you need. Later releases only add members at the end. A null pointer to options stands for
 * the defaults.
 *
 * Any number of threads may find routes on a grid while none edits it. A navigator is for one
 * thread at a time. */
#ifndef WAYFARE_H
#define WAYFARE_H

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

/* Why this thread's last call failed, until its next. Never null. */
WAYFARE_API const char* wayfare_message(void);
/* As "1.0.0". */
WAYFARE_API const char* wayfare_version(void);

/* Handles. 0 stands for nothing, and no handle of a grid, a route or a navigator is given twice. An
 * agent's has a meaning only for its own navigator. */
typedef uint64_t wayfare_grid;
typedef uint64_t wayfare_route;
typedef uint64_t wayfare_navigator;
typedef uint64_t wayfare_agent;

/* A tile, counted from the top left of a level. */
typedef struct wayfare_place {
    int32_t x, y, level;
} wayfare_place;

/* A block of tiles. */
typedef struct wayfare_rect {
    int32_t x, y, width, height, level;
} wayfare_rect;

/* ---- Grids. A tile costs from 0.01 to 600, or WAYFARE_WALL. ---- */

#define WAYFARE_WALL 0.0

enum {
    WAYFARE_DIAGONALS_NEVER,
    WAYFARE_DIAGONALS_STRICT,
    WAYFARE_DIAGONALS_LOOSE,
    WAYFARE_DIAGONALS_ALWAYS
};
enum {
    WAYFARE_ARROW_NONE,
    WAYFARE_ARROW_NORTH,
    WAYFARE_ARROW_EAST,
    WAYFARE_ARROW_SOUTH,
    WAYFARE_ARROW_WEST
};

typedef struct wayfare_grid_options {
    uint32_t size;
    int32_t levels;        /* 1. Those above the first start as walls. */
    double cost;           /* 1: of each tile of level 0. */
    int32_t diagonals;     /* WAYFARE_DIAGONALS_STRICT */
    int32_t neighbours;    /* 8, or 4 or 16. */
    double turn_cost;      /* 0: for each 45 degrees. */
    double wall_clearance; /* 0: the share that a tile beside a wall costs more. */
    int32_t body_width;    /* 1 */
    int32_t reserved;
} wayfare_grid_options;

typedef struct wayfare_link {
    wayfare_place from, to;
    double cost;
    int32_t one_way;
    int32_t reserved;
} wayfare_link;

typedef struct wayfare_door {
    wayfare_rect area;
    int32_t open;
    double open_for, shut_for, offset; /* In seconds. With both times 0, it has no timetable. */
} wayfare_door;

WAYFARE_API wayfare_status wayfare_grid_defaults(wayfare_grid_options* options, size_t size);
WAYFARE_API wayfare_status wayfare_grid_create(int32_t width, int32_t height,
                                               const wayfare_grid_options* options,
                                               wayfare_grid* grid);
/* A navigator that walks on it keeps it for as long as it needs it. */
WAYFARE_API wayfare_status wayfare_grid_destroy(wayfare_grid grid);
WAYFARE_API wayfare_status wayfare_grid_size(wayfare_grid grid, int32_t* width, int32_t* height,
                                             int32_t* levels);
/* The cost that a tile was given. Off the map it is a wall. */
WAYFARE_API wayfare_status wayfare_grid_cost(wayfare_grid grid, const wayfare_place* place,
                                             double* cost);
/* These two ignore what lies off the map. */
WAYFARE_API wayfare_status wayfare_grid_fill(wayfare_grid grid, const wayfare_rect* area,
                                             double cost);
WAYFARE_API wayfare_status wayfare_grid_set_arrow(wayfare_grid grid, const wayfare_rect* area,
                                                  int32_t arrow);
/* One cost for each tile, row by row. */
WAYFARE_API wayfare_status wayfare_grid_assign(wayfare_grid grid, const wayfare_rect* area,
                                               const float* costs, size_t count);
/* Each replaces all that there were. Only those that differ count as edits. */
WAYFARE_API wayfare_status wayfare_grid_set_links(wayfare_grid grid, const wayfare_link* links,
                                                  size_t count);
WAYFARE_API wayfare_status wayfare_grid_set_doors(wayfare_grid grid, const wayfare_door* doors,
                                                  size_t count);

/* ---- One route ---- */

enum {
    WAYFARE_ASTAR,
    WAYFARE_DIJKSTRA,
    WAYFARE_GREEDY,
    WAYFARE_BIDIRECTIONAL,
    WAYFARE_JPS,
    WAYFARE_DSTAR_LITE,
    WAYFARE_THETA,
    WAYFARE_FLOW_FIELD,
    WAYFARE_SECTORS,
    WAYFARE_AUTO,
    WAYFARE_BLOCKS
};
enum {
    WAYFARE_OCTILE,
    WAYFARE_MANHATTAN,
    WAYFARE_EUCLIDEAN,
    WAYFARE_CHEBYSHEV,
    WAYFARE_ZERO,
    WAYFARE_LANDMARKS
};
enum {
    WAYFARE_FOUND,
    WAYFARE_PARTIAL,
    WAYFARE_UNREACHABLE,
    WAYFARE_START_BLOCKED,
    WAYFARE_GOAL_BLOCKED
};

typedef struct wayfare_route_options {
    uint32_t size;
    int32_t algorithm; /* WAYFARE_ASTAR */
    int32_t heuristic; /* WAYFARE_OCTILE */
    int32_t nearest;   /* 0. Otherwise a goal out of reach gives WAYFARE_PARTIAL. */
    double weight;     /* 1 */
} wayfare_route_options;

WAYFARE_API wayfare_status wayfare_route_defaults(wayfare_route_options* options, size_t size);
/* That there is no way is an outcome, and no failure: there is still a route to destroy. */
WAYFARE_API wayfare_status wayfare_route_find(wayfare_grid grid, const wayfare_place* from,
                                              const wayfare_place* to,
                                              const wayfare_route_options* options,
                                              wayfare_route* route);
WAYFARE_API wayfare_status wayfare_route_destroy(wayfare_route route);
WAYFARE_API wayfare_status wayfare_route_outcome(wayfare_route route, int32_t* outcome,
                                                 double* cost);
/* Here and below, a list is copied as far as `capacity` allows, and `count` is its whole length.
 * With a capacity of 0 the array may be null. */
WAYFARE_API wayfare_status wayfare_route_tiles(wayfare_route route, wayfare_place* tiles,
                                               size_t capacity, size_t* count);

/* ---- The navigator ---- */

enum { WAYFARE_SMOOTH_NONE, WAYFARE_SMOOTH_LINE, WAYFARE_SMOOTH_BEZIER, WAYFARE_SMOOTH_BSPLINE };
enum { WAYFARE_MOVING, WAYFARE_WAITING, WAYFARE_STRANDED, WAYFARE_ARRIVED };
enum {
    WAYFARE_EVENT_PLANNED,
    WAYFARE_EVENT_REPLANNED,
    WAYFARE_EVENT_SET_OFF,
    WAYFARE_EVENT_UNBLOCKED,
    WAYFARE_EVENT_ARRIVED,
    WAYFARE_EVENT_STRANDED,
    WAYFARE_EVENT_WOKEN
};

typedef struct wayfare_navigator_options {
    uint32_t size;
    int32_t algorithm; /* WAYFARE_AUTO */
    int32_t heuristic; /* WAYFARE_OCTILE */
    int32_t smoothing; /* WAYFARE_SMOOTH_NONE */
    double weight;     /* 1 */
    int64_t budget;    /* 80000 units of work for each advance. One is about one step of A*. */
    int32_t solid;     /* 0. Otherwise agents take up room, and queue. */
    int32_t threads;   /* 1, or 0 for one a core. No result depends on it. */
} wayfare_navigator_options;

/* Where an agent is, and what it is doing. Tiles' centres are at whole numbers. */
typedef struct wayfare_position {
    double x, y;
    int32_t level;
    int32_t state;
} wayfare_position;

typedef struct wayfare_event {
    wayfare_agent agent; /* It may have been removed since. */
    int32_t type;
    int32_t reserved;
} wayfare_event;

WAYFARE_API wayfare_status wayfare_navigator_defaults(wayfare_navigator_options* options,
                                                      size_t size);
/* Its kind 0 walks on `grid`. */
WAYFARE_API wayfare_status wayfare_navigator_create(wayfare_grid grid,
                                                    const wayfare_navigator_options* options,
                                                    wayfare_navigator* navigator);
/* With the grids, kinds, settings and agents of a .pack file that the simulator exported. */
WAYFARE_API wayfare_status wayfare_navigator_load(const void* bytes, size_t size, int32_t threads,
                                                  wayfare_navigator* navigator);
WAYFARE_API wayfare_status wayfare_navigator_destroy(wayfare_navigator navigator);
/* Kinds are numbered from 0, and all their grids have one size. */
WAYFARE_API wayfare_status wayfare_navigator_add_kind(wayfare_navigator navigator,
                                                      wayfare_grid grid, int32_t* kind);
/* A new handle to a kind's grid, to edit it by. Destroy it like any other. */
WAYFARE_API wayfare_status wayfare_navigator_grid(wayfare_navigator navigator, int32_t kind,
                                                  wayfare_grid* grid);
/* Takes in the edits, plans within the budget, and walks the agents. */
WAYFARE_API wayfare_status wayfare_navigator_advance(wayfare_navigator navigator, double seconds);
/* All its agents, oldest first. */
WAYFARE_API wayfare_status wayfare_navigator_agents(wayfare_navigator navigator,
                                                    wayfare_agent* agents, size_t capacity,
                                                    size_t* count);
/* One position for each of `count` agents. */
WAYFARE_API wayfare_status wayfare_navigator_positions(wayfare_navigator navigator,
                                                       const wayfare_agent* agents, size_t count,
                                                       wayfare_position* positions);
/* What happened in the last advance. */
WAYFARE_API wayfare_status wayfare_navigator_events(wayfare_navigator navigator,
                                                    wayfare_event* events, size_t capacity,
                                                    size_t* count);

/* All that it holds, with its grids, for a saved game or to roll back to. The bytes are copied as a
 * list is. With its plans it goes on exactly as it would have, and without them its agents plan
 * afresh. */
WAYFARE_API wayfare_status wayfare_navigator_snapshot(wayfare_navigator navigator,
                                                      int32_t with_plans, void* bytes,
                                                      size_t capacity, size_t* size);
/* Its grids, and agents' handles, become as they were. Plans are only checked against damage, so
 * restore a stranger's snapshot without them. */
WAYFARE_API wayfare_status wayfare_navigator_restore(wayfare_navigator navigator,
                                                     int32_t with_plans, const void* bytes,
                                                     size_t size);

/* A speed is in cost units a second. At 0 the game moves the agent, and reports where it is. */
WAYFARE_API wayfare_status wayfare_agent_add(wayfare_navigator navigator, int32_t kind,
                                             const wayfare_place* at, double speed,
                                             wayfare_agent* agent);
WAYFARE_API wayfare_status wayfare_agent_remove(wayfare_navigator navigator, wayfare_agent agent);
/* With `nearest`, it goes as near as it can, and on if a way opens. */
WAYFARE_API wayfare_status wayfare_agent_send(wayfare_navigator navigator, wayfare_agent agent,
                                              const wayfare_place* goal, int32_t nearest);
WAYFARE_API wayfare_status wayfare_agent_follow(wayfare_navigator navigator, wayfare_agent agent,
                                                wayfare_agent leader, double within);
WAYFARE_API wayfare_status wayfare_agent_patrol(wayfare_navigator navigator, wayfare_agent agent,
                                                const wayfare_place* stops, size_t count);
WAYFARE_API wayfare_status wayfare_agent_stop(wayfare_navigator navigator, wayfare_agent agent);
WAYFARE_API wayfare_status wayfare_agent_set_speed(wayfare_navigator navigator, wayfare_agent agent,
                                                   double speed);
/* The position's state is not read. */
WAYFARE_API wayfare_status wayfare_agent_report(wayfare_navigator navigator, wayfare_agent agent,
                                                const wayfare_position* at);
/* The place to steer towards, with the agent's state. While there is none, its own place. */
WAYFARE_API wayfare_status wayfare_agent_next_waypoint(wayfare_navigator navigator,
                                                       wayfare_agent agent,
                                                       wayfare_position* waypoint);

#ifdef __cplusplus
}
#endif

#endif
