/* The navigator, which owns agents, plans their routes and moves them: its kinds, settings and
 * frames. */
#ifndef WAYFARE_NAVIGATOR_H
#define WAYFARE_NAVIGATOR_H

#include "routes.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WAYFARE_EVENT_PLANNED,
    WAYFARE_EVENT_REPLANNED,
    WAYFARE_EVENT_SET_OFF,
    WAYFARE_EVENT_UNBLOCKED,
    WAYFARE_EVENT_ARRIVED,
    WAYFARE_EVENT_STRANDED,
    WAYFARE_EVENT_WOKEN,
    WAYFARE_EVENT_DISPLACED,
    WAYFARE_EVENT_JAMMED,
    WAYFARE_EVENT_LOST_LEADER,
    WAYFARE_EVENT_BREAKING,
    WAYFARE_EVENT_BROKE
};
/* Why an agent planned. */
enum {
    WAYFARE_REASON_NEW_GOAL,
    WAYFARE_REASON_BLOCKED,
    WAYFARE_REASON_DEARER,
    WAYFARE_REASON_SHORTCUT,
    WAYFARE_REASON_SETTINGS,
    WAYFARE_REASON_WOKEN,
    WAYFARE_REASON_DISPLACED,
    WAYFARE_REASON_ASKED,
    WAYFARE_REASON_TIMETABLE
};
/* How a trip has ended. */
enum {
    WAYFARE_OUTCOME_NONE = -1, /* It has not. */
    WAYFARE_OUTCOME_REACHED,
    WAYFARE_OUTCOME_NEAREST,  /* The agent cannot reach its goal, and is as near as it can get. */
    WAYFARE_OUTCOME_GATHERED, /* It stands in the crowd of solid agents round its goal. */
    WAYFARE_OUTCOME_STOPPED   /* It has no order. */
};

/* Your own job system. It must call task(data, n) once for each n from 0 to count - 1, in any order
 * and on any threads, and return when all calls have. */
typedef void (*wayfare_task)(void* data, int32_t number);
typedef void (*wayfare_task_runner)(void* context, int32_t count, wayfare_task task, void* data);

typedef struct wayfare_navigator_options {
    uint32_t size;
    int32_t algorithm; /* WAYFARE_AUTO */
    int32_t heuristic; /* WAYFARE_OCTILE */
    int32_t smoothing; /* WAYFARE_SMOOTH_NONE */
    double weight;     /* 1 */
    int64_t budget;    /* 80000 units of work for each advance. One is about one step of A*. */
    int32_t solid;     /* 0. Otherwise agents take up room, and queue. */
    int32_t threads;   /* 1, or 0 for one a core. No result depends on it. */
    int32_t steer;     /* 0. Otherwise agents take up room and steer freely, whatever solid is. */
    int32_t reserved;
    wayfare_task_runner run_tasks; /* Null. Otherwise the navigator starts no threads. */
    void* context;                 /* For run_tasks. */
} wayfare_navigator_options;

/* The bodies of one kind of solid agent. All but passes_through matter only when they steer. */
typedef struct wayfare_body_options {
    uint32_t size;
    int32_t passes_through; /* 0. Otherwise they walk through other agents. */
    double radius;          /* 0, to follow the grid's body_width. Otherwise from 0.05 tiles. */
    double acceleration;    /* 0, to follow the speed. Otherwise from 0.1 tiles a second squared. */
    double weight;          /* 1, or from 0.01 to 100. The lighter of two gives way more. */
} wayfare_body_options;

typedef struct wayfare_kind {
    double speed;     /* That of the agents that are spawned. */
    const char* name; /* From a pack, or empty. It is valid until the kinds change. */
} wayfare_kind;

typedef struct wayfare_event {
    wayfare_agent agent; /* It may have been removed since. */
    int32_t type;
    int32_t reserved;
} wayfare_event;

typedef struct wayfare_event_details {
    wayfare_agent agent;
    int32_t type;
    wayfare_place tile; /* For BREAKING and BROKE. */
    int32_t outcome;    /* For ARRIVED. */
    int32_t goal_index; /* For ARRIVED: the part of the goal that it is at, or nearest to. */
    double waited;      /* For SET_OFF and UNBLOCKED, in seconds. */
    /* The rest is for PLANNED and REPLANNED. */
    double cost;
    int64_t expanded;
    int32_t reason;
    int32_t algorithm;
} wayfare_event_details;

typedef struct wayfare_counts {
    double seconds; /* The total time of all frames so far. */
    int64_t work;   /* What the last advance spent on planning. */
    int32_t total, moving, waiting, stranded, arrived; /* Agents. */
    int32_t queued;                                    /* Agents whose search has not finished. */
    int32_t sharing;                                   /* Agents that follow a shared flow field. */
    int32_t jammed;
} wayfare_counts;

WAYFARE_API wayfare_status wayfare_navigator_defaults(wayfare_navigator_options* options,
                                                      size_t size);
/* Creates a navigator whose kind 0 walks on `grid`. */
WAYFARE_API wayfare_status wayfare_navigator_create(wayfare_grid grid,
                                                    const wayfare_navigator_options* options,
                                                    wayfare_navigator* navigator);
/* Creates a navigator that runs a .pack file from the simulator, with its grids, kinds, settings,
 * agents and spawners. */
WAYFARE_API wayfare_status wayfare_navigator_load(const void* bytes, size_t size, int32_t threads,
                                                  wayfare_navigator* navigator);
WAYFARE_API wayfare_status wayfare_navigator_destroy(wayfare_navigator navigator);

/* Change and read any setting by the name that scripts give it, such as "weight" or "turn_cost".
   A switch is 0 or 1. A choice is its constant, such as WAYFARE_JPS: its index in the manual's list
   of names. "guide_memory" may be WAYFARE_FOLLOWS_MAP. A refused value changes nothing. */
enum { WAYFARE_FOLLOWS_MAP = -1 };
WAYFARE_API wayfare_status wayfare_navigator_set(wayfare_navigator navigator, const char* name,
                                                 double value);
WAYFARE_API wayfare_status wayfare_navigator_get(wayfare_navigator navigator, const char* name,
                                                 double* value);
/* Changes several together, for settings that would be refused one by one. */
WAYFARE_API wayfare_status wayfare_navigator_set_several(wayfare_navigator navigator,
                                                         const char* const* names,
                                                         const double* values, size_t count);

/* Kinds are numbered from 0, and all their grids have one size. */
WAYFARE_API wayfare_status wayfare_navigator_add_kind(wayfare_navigator navigator,
                                                      wayfare_grid grid, int32_t* kind);
/* Returns a new handle to a kind's grid, so that you can edit it. Destroy it like any other. */
WAYFARE_API wayfare_status wayfare_navigator_grid(wayfare_navigator navigator, int32_t kind,
                                                  wayfare_grid* grid);
WAYFARE_API wayfare_status wayfare_navigator_kinds(wayfare_navigator navigator, wayfare_kind* kinds,
                                                   size_t capacity, size_t* count);
WAYFARE_API wayfare_status wayfare_navigator_set_kind_speed(wayfare_navigator navigator,
                                                            int32_t kind, double speed);
/* Also removes its agents and spawners. Kind 0 must stay. Later kinds' numbers fall by one. */
WAYFARE_API wayfare_status wayfare_navigator_remove_kind(wayfare_navigator navigator, int32_t kind);
/* Change and read a kind's body. Reading fills in the options as wayfare_body_defaults() does. */
WAYFARE_API wayfare_status wayfare_body_defaults(wayfare_body_options* options, size_t size);
WAYFARE_API wayfare_status wayfare_navigator_set_body(wayfare_navigator navigator, int32_t kind,
                                                      const wayfare_body_options* options);
WAYFARE_API wayfare_status wayfare_navigator_body(wayfare_navigator navigator, int32_t kind,
                                                  wayfare_body_options* options, size_t size);
/* Opens or shuts a door for every kind whose grid has it. An unknown name is refused. */
WAYFARE_API wayfare_status wayfare_navigator_set_door_open(wayfare_navigator navigator,
                                                           const char* name, int32_t open);

/* Runs one frame: reads the grids' edits, plans within the budget, and walks the agents. */
WAYFARE_API wayfare_status wayfare_navigator_advance(wayfare_navigator navigator, double seconds);
/* What happened in the last advance. */
WAYFARE_API wayfare_status wayfare_navigator_events(wayfare_navigator navigator,
                                                    wayfare_event* events, size_t capacity,
                                                    size_t* count);
WAYFARE_API wayfare_status wayfare_navigator_event_details(wayfare_navigator navigator, size_t size,
                                                           wayfare_event_details* events,
                                                           size_t capacity, size_t* count);
WAYFARE_API wayfare_status wayfare_navigator_counts(wayfare_navigator navigator, size_t size,
                                                    wayfare_counts* counts);

/* Copies out the navigator's whole state, with its grids, for a saved game. The bytes are returned
 * like a list. If they do not fit, they are kept for the next call, so asking for the size costs no
 * second snapshot. With its plans, a restored navigator goes on exactly as the original did.
 * Without them, its agents plan again. */
WAYFARE_API wayfare_status wayfare_navigator_snapshot(wayfare_navigator navigator,
                                                      int32_t with_plans, void* bytes,
                                                      size_t capacity, size_t* size);
/* Restores a snapshot, including the grids and agents' handles. Everything is checked, so the bytes
 * may come from a stranger. Malformed plans are left out, and agents then plan again. */
WAYFARE_API wayfare_status wayfare_navigator_restore(wayfare_navigator navigator,
                                                     int32_t with_plans, const void* bytes,
                                                     size_t size);

/* A checkpoint holds the same state in memory, and is quick enough to take in every frame. Any
 * navigator may rewind to it, any number of times. */
typedef uint64_t wayfare_checkpoint;

WAYFARE_API wayfare_status wayfare_navigator_checkpoint(wayfare_navigator navigator,
                                                        wayfare_checkpoint* checkpoint);
WAYFARE_API wayfare_status wayfare_navigator_rewind(wayfare_navigator navigator,
                                                    wayfare_checkpoint checkpoint);
WAYFARE_API wayfare_status wayfare_checkpoint_destroy(wayfare_checkpoint checkpoint);
/* A number for lockstep games to compare. It is the same on every machine, in every language. */
WAYFARE_API wayfare_status wayfare_navigator_state_hash(wayfare_navigator navigator,
                                                        uint64_t* hash);

#ifdef __cplusplus
}
#endif

#endif
