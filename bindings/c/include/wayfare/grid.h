/* Grids. A tile costs from 0.01 to 600, or WAYFARE_WALL. */
#ifndef WAYFARE_GRID_H
#define WAYFARE_GRID_H

#include "basics.h"

#ifdef __cplusplus
extern "C" {
#endif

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
enum { WAYFARE_DIAGONAL_SQRT2, WAYFARE_DIAGONAL_TEXTBOOK /* 1.4 */ };
enum { WAYFARE_SIGHT_USUAL, WAYFARE_SIGHT_CLEAR, WAYFARE_SIGHT_BLOCKED };

/* A layer holds one number for each tile. */
enum {
    WAYFARE_LAYER_GROUND,     /* The cost that the tile was given. */
    WAYFARE_LAYER_TOLL,       /* From 0 to 600: a cost that turns routes away, and slows nobody. */
    WAYFARE_LAYER_BREAK_COST, /* The cost of breaking through a wall, or 0 if it cannot be done. */
    WAYFARE_LAYER_SIGHT,      /* Such as WAYFARE_SIGHT_CLEAR. Usually only walls block sight. */
    WAYFARE_LAYER_ARROW,      /* Such as WAYFARE_ARROW_EAST. */
    /* These two can only be read. */
    WAYFARE_LAYER_SEARCH_COST, /* With tolls and the rest. It is a wall where no body can be. */
    WAYFARE_LAYER_BLOCKS_SIGHT /* 1 or 0. */
};

typedef struct wayfare_grid_options {
    uint32_t size;
    int32_t levels;        /* 1. Those above the first start as walls. */
    double cost;           /* 1: of each tile of level 0. */
    int32_t diagonals;     /* WAYFARE_DIAGONALS_STRICT */
    int32_t neighbours;    /* 8, or 4 or 16. */
    double turn_cost;      /* 0: for each 45 degrees. */
    double wall_clearance; /* 0: how much more a tile beside a wall costs; 1 is 100%. */
    int32_t body_width;    /* 1 */
    int32_t reserved;
    double rubble;           /* 1: the ground that a broken wall leaves. */
    int32_t diagonal_length; /* WAYFARE_DIAGONAL_SQRT2 */
    int32_t reserved2;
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

typedef struct wayfare_named_link {
    wayfare_link link;
    const char* name; /* It may be empty, or null. */
} wayfare_named_link;

typedef struct wayfare_named_door {
    wayfare_door door;
    double opening_cost; /* If not 0, agents open the shut door as they would break a wall. */
    const char* name;    /* It may be empty, or null. */
} wayfare_named_door;

/* One edit of a grid. */
typedef struct wayfare_change {
    wayfare_rect area; /* Holds every tile that changed. */
    int32_t cheaper;   /* Whether a cost fell or a wall opened. */
    int32_t dearer;    /* Whether a cost rose or a wall appeared. */
} wayfare_change;

WAYFARE_API wayfare_status wayfare_grid_defaults(wayfare_grid_options* options, size_t size);
WAYFARE_API wayfare_status wayfare_grid_create(int32_t width, int32_t height,
                                               const wayfare_grid_options* options,
                                               wayfare_grid* grid);
WAYFARE_API wayfare_status wayfare_grid_copy(wayfare_grid grid, wayfare_grid* copy);
WAYFARE_API wayfare_status wayfare_grid_destroy(wayfare_grid grid);
WAYFARE_API wayfare_status wayfare_grid_size(wayfare_grid grid, int32_t* width, int32_t* height,
                                             int32_t* levels);
/* Read and change a grid's levels, rules, body width and rubble. `cost` plays no part. */
WAYFARE_API wayfare_status wayfare_grid_get_options(wayfare_grid grid,
                                                    wayfare_grid_options* options, size_t size);
WAYFARE_API wayfare_status wayfare_grid_set_options(wayfare_grid grid,
                                                    const wayfare_grid_options* options);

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

/* Gives one value to the part of an area that lies on the map. */
WAYFARE_API wayfare_status wayfare_grid_fill_layer(wayfare_grid grid, int32_t layer,
                                                   const wayfare_rect* area, double value);
/* These two take an area on the map, and one value for each of its tiles, row by row. */
WAYFARE_API wayfare_status wayfare_grid_assign_layer(wayfare_grid grid, int32_t layer,
                                                     const wayfare_rect* area, const double* values,
                                                     size_t count);
WAYFARE_API wayfare_status wayfare_grid_read_layer(wayfare_grid grid, int32_t layer,
                                                   const wayfare_rect* area, double* values,
                                                   size_t count);

/* These replace all links, or all doors. Only those that differ count as edits. */
WAYFARE_API wayfare_status wayfare_grid_set_links(wayfare_grid grid, const wayfare_link* links,
                                                  size_t count);
WAYFARE_API wayfare_status wayfare_grid_set_doors(wayfare_grid grid, const wayfare_door* doors,
                                                  size_t count);
/* These add a link or a door, or replace the one that has its name. */
WAYFARE_API wayfare_status wayfare_grid_set_link(wayfare_grid grid, const wayfare_named_link* link);
WAYFARE_API wayfare_status wayfare_grid_set_door(wayfare_grid grid, const wayfare_named_door* door);
/* These three set `found` to whether the grid has one of that name. */
WAYFARE_API wayfare_status wayfare_grid_remove_link(wayfare_grid grid, const char* name,
                                                    int32_t* found);
WAYFARE_API wayfare_status wayfare_grid_remove_door(wayfare_grid grid, const char* name,
                                                    int32_t* found);
WAYFARE_API wayfare_status wayfare_grid_set_door_open(wayfare_grid grid, const char* name,
                                                      int32_t open, int32_t* found);
/* The names are valid until the grid is next edited, or a navigator on it advances. */
WAYFARE_API wayfare_status wayfare_grid_links(wayfare_grid grid, wayfare_named_link* links,
                                              size_t capacity, size_t* count);
WAYFARE_API wayfare_status wayfare_grid_doors(wayfare_grid grid, wayfare_named_door* doors,
                                              size_t capacity, size_t* count);

/* The number of edits so far, and the edits after such a version, oldest first. After a few
 * thousand, there is one for the whole of each level. */
WAYFARE_API wayfare_status wayfare_grid_version(wayfare_grid grid, uint64_t* version);
WAYFARE_API wayfare_status wayfare_grid_changes_since(wayfare_grid grid, uint64_t version,
                                                      wayfare_change* changes, size_t capacity,
                                                      size_t* count);

#ifdef __cplusplus
}
#endif

#endif
