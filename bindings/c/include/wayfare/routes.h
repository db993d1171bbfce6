/* Routes with no agent: one at once, one over many frames, many within a budget, and flow fields.
 */
#ifndef WAYFARE_ROUTES_H
#define WAYFARE_ROUTES_H

#include "basics.h"

#ifdef __cplusplus
extern "C" {
#endif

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
    WAYFARE_GOAL_BLOCKED,
    WAYFARE_LIMIT_REACHED,
    WAYFARE_CANCELLED
};
enum { WAYFARE_WEIGHTING_CONSTANT, WAYFARE_WEIGHTING_DYNAMIC };
enum { WAYFARE_SMOOTH_NONE, WAYFARE_SMOOTH_LINE, WAYFARE_SMOOTH_BEZIER, WAYFARE_SMOOTH_BSPLINE };

typedef struct wayfare_route_options {
    uint32_t size;
    int32_t algorithm;      /* WAYFARE_ASTAR */
    int32_t heuristic;      /* WAYFARE_OCTILE */
    int32_t nearest;        /* 0. Otherwise a goal out of reach gives WAYFARE_PARTIAL. */
    double weight;          /* 1 */
    int32_t weighting;      /* WAYFARE_WEIGHTING_CONSTANT */
    int32_t strict_order;   /* 0. Otherwise tiles are expanded in a textbook's order. */
    int64_t max_expansions; /* WAYFARE_UNLIMITED. Past it, the outcome is WAYFARE_LIMIT_REACHED. */
} wayfare_route_options;

WAYFARE_API wayfare_status wayfare_route_defaults(wayfare_route_options* options, size_t size);
/* How many times the best a route with these options may cost: 1 is exact, and infinity is no
 * promise. If the options cannot work on this grid, the call is refused and says why. */
WAYFARE_API wayfare_status wayfare_route_promise(wayfare_grid grid,
                                                 const wayfare_route_options* options,
                                                 double* bound);
/* This succeeds even if no route exists. Check the route's outcome, and always destroy the
 * route. */
WAYFARE_API wayfare_status wayfare_route_find(wayfare_grid grid, const wayfare_place* from,
                                              const wayfare_place* to,
                                              const wayfare_route_options* options,
                                              wayfare_route* route);
WAYFARE_API wayfare_status wayfare_route_destroy(wayfare_route route);
WAYFARE_API wayfare_status wayfare_route_outcome(wayfare_route route, int32_t* outcome,
                                                 double* cost);
/* The algorithm that really ran, and how many nodes it expanded. */
WAYFARE_API wayfare_status wayfare_route_effort(wayfare_route route, int32_t* algorithm,
                                                int64_t* expanded);
WAYFARE_API wayfare_status wayfare_route_tiles(wayfare_route route, wayfare_place* tiles,
                                               size_t capacity, size_t* count);

/* The cost of a stored path on the grid as it is now, or infinity if it cannot be walked. */
WAYFARE_API wayfare_status wayfare_price_steps(wayfare_grid grid, const wayfare_place* path,
                                               size_t length, double* cost);
/* Shapes a walkable path into a list of points, and gives its cost. */
WAYFARE_API wayfare_status wayfare_smooth(wayfare_grid grid, const wayfare_place* path,
                                          size_t length, int32_t smoothing, double* cost,
                                          wayfare_position* points, size_t capacity, size_t* count);

/* ---- A search reuses its memory for many routes, keeps the guides that its algorithm uses, and
 * can be spread over frames. You may edit the grid between calls. ---- */

typedef uint64_t wayfare_search;

WAYFARE_API wayfare_status wayfare_search_create(wayfare_grid grid,
                                                 const wayfare_route_options* options,
                                                 wayfare_search* search);
WAYFARE_API wayfare_status wayfare_search_destroy(wayfare_search search);
/* Builds or repairs the guides, with about so much work. Until they are ready, it is slower. */
WAYFARE_API wayfare_status wayfare_search_prepare(wayfare_search search, int64_t work,
                                                  int32_t* ready);
/* Starts again, for the cheapest of one or more goals. */
WAYFARE_API wayfare_status wayfare_search_start(wayfare_search search, const wayfare_place* from,
                                                const wayfare_place* goals, size_t count);
/* Starts again, keeping the parts of a path that can still be walked. No promise applies. */
WAYFARE_API wayfare_status wayfare_search_mend(wayfare_search search, const wayfare_place* from,
                                               const wayfare_place* to, const wayfare_place* path,
                                               size_t length);
WAYFARE_API wayfare_status wayfare_search_advance(wayfare_search search, int64_t work,
                                                  int32_t* done);
/* A new route to destroy. Until the search is done, its outcome means nothing. */
WAYFARE_API wayfare_status wayfare_search_result(wayfare_search search, wayfare_route* route);
/* Finds at once the route that visits two or more stops in turn. */
WAYFARE_API wayfare_status wayfare_search_route_via(wayfare_search search,
                                                    const wayfare_place* stops, size_t count,
                                                    wayfare_route* route);

/* ---- A scheduler answers many requests within a budget, and builds their guides. ---- */

typedef uint64_t wayfare_scheduler;
typedef uint64_t wayfare_ticket;

enum { WAYFARE_PRIORITY_SPARE, WAYFARE_PRIORITY_NORMAL, WAYFARE_PRIORITY_URGENT };

/* 0 threads means one for each core. No answer depends on them. */
WAYFARE_API wayfare_status wayfare_scheduler_create(wayfare_grid grid, int32_t threads,
                                                    wayfare_scheduler* scheduler);
WAYFARE_API wayfare_status wayfare_scheduler_destroy(wayfare_scheduler scheduler);
WAYFARE_API wayfare_status wayfare_scheduler_request(wayfare_scheduler scheduler,
                                                     const wayfare_place* from,
                                                     const wayfare_place* goals, size_t count,
                                                     const wayfare_route_options* options,
                                                     int32_t priority, wayfare_ticket* ticket);
/* `pending` is how many requests have no answer yet. */
WAYFARE_API wayfare_status wayfare_scheduler_advance(wayfare_scheduler scheduler, int64_t work,
                                                     size_t* pending);
/* The requests that the last advance answered. */
WAYFARE_API wayfare_status wayfare_scheduler_answered(wayfare_scheduler scheduler,
                                                      wayfare_ticket* tickets, size_t capacity,
                                                      size_t* count);
/* A new route to destroy; or 0 if the answer is not ready, or was taken. */
WAYFARE_API wayfare_status wayfare_scheduler_take(wayfare_scheduler scheduler,
                                                  wayfare_ticket ticket, wayfare_route* route);
WAYFARE_API wayfare_status wayfare_scheduler_cancel(wayfare_scheduler scheduler,
                                                    wayfare_ticket ticket);

/* ---- A flow field has the best step to a goal from every tile, and repairs itself. ---- */

typedef uint64_t wayfare_field;

typedef struct wayfare_field_step {
    wayfare_place next; /* At the goal, or with no route, it is the tile itself. */
    int32_t reserved;
    double cost; /* From the tile to the goal; infinity with no route. */
} wayfare_field_step;

WAYFARE_API wayfare_status wayfare_field_create(wayfare_grid grid, const wayfare_goal* goal,
                                                wayfare_field* field);
WAYFARE_API wayfare_status wayfare_field_destroy(wayfare_field field);
/* Grows or repairs it. Once it is ready, its steps and costs are the best. */
WAYFARE_API wayfare_status wayfare_field_advance(wayfare_field field, int64_t work, int32_t* ready);
/* One step for each of `count` tiles. */
WAYFARE_API wayfare_status wayfare_field_steps(wayfare_field field, const wayfare_place* tiles,
                                               size_t count, wayfare_field_step* steps);

#ifdef __cplusplus
}
#endif

#endif
