/* Questions about a grid, none of which changes it. A cost is infinity where there is no route. */
#ifndef WAYFARE_QUESTIONS_H
#define WAYFARE_QUESTIONS_H

#include "basics.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether a route leads from one tile to the other. It takes no search. */
WAYFARE_API wayfare_status wayfare_grid_connected(wayfare_grid grid, const wayfare_place* from,
                                                  const wayfare_place* to, int32_t* connected);

/* The cost from each place in `from` to each in `to`. `costs` has a row for each start. */
WAYFARE_API wayfare_status wayfare_route_costs(wayfare_grid grid, const wayfare_place* from,
                                               size_t rows, const wayfare_place* to, size_t columns,
                                               double* costs);

/* The same table, worked out over many frames. Until it is done, a cost may be not yet known. */
typedef uint64_t wayfare_cost_search;

WAYFARE_API wayfare_status wayfare_cost_search_create(wayfare_grid grid, const wayfare_place* from,
                                                      size_t rows, const wayfare_place* to,
                                                      size_t columns, wayfare_cost_search* search);
WAYFARE_API wayfare_status wayfare_cost_search_destroy(wayfare_cost_search search);
WAYFARE_API wayfare_status wayfare_cost_search_advance(wayfare_cost_search search, int64_t work,
                                                       int32_t* done);
WAYFARE_API wayfare_status wayfare_cost_search_result(wayfare_cost_search search, double* costs,
                                                      size_t capacity, size_t* count);

/* Lists each place in `from` that can reach some place in `to` now, but could reach none if the
 * rectangles of `wall` were walls. */
WAYFARE_API wayfare_status wayfare_places_cut_off(wayfare_grid grid, const wayfare_rect* wall,
                                                  size_t wall_count, const wayfare_place* from,
                                                  size_t from_count, const wayfare_place* to,
                                                  size_t to_count, wayfare_place* places,
                                                  size_t capacity, size_t* count);

typedef struct wayfare_reached_tile {
    wayfare_place tile;
    wayfare_place parent; /* The tile before it on a cheapest route; at the start, the start. */
    double cost;
} wayfare_reached_tile;

/* Lists the tiles that can be reached for at most so much, cheapest first. */
WAYFARE_API wayfare_status wayfare_tiles_within(wayfare_grid grid, const wayfare_place* from,
                                                double max_cost, wayfare_reached_tile* tiles,
                                                size_t capacity, size_t* count);

/* Reorders up to 256 stops to make a trip cheapest. The order is the best for up to 12. */
WAYFARE_API wayfare_status wayfare_best_order(wayfare_grid grid, const wayfare_place* from,
                                              const wayfare_place* to, wayfare_place* stops,
                                              size_t count);

typedef struct wayfare_edge {
    wayfare_place from, to;
} wayfare_edge;

/* Lists the steps of a cheap network of roads that joins some places, and gives its cost. */
WAYFARE_API wayfare_status wayfare_connect(wayfare_grid grid, const wayfare_place* places,
                                           size_t place_count, double* cost, wayfare_edge* edges,
                                           size_t capacity, size_t* count);

#ifdef __cplusplus
}
#endif

#endif
