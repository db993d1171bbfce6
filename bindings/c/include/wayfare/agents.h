/* A navigator's agents: adding, finding, reading and moving them. A function that takes `count`
 * agents takes or gives one item of each other array for each of them. */
#ifndef WAYFARE_AGENTS_H
#define WAYFARE_AGENTS_H

#include "navigator.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { WAYFARE_MOVING, WAYFARE_WAITING, WAYFARE_STRANDED, WAYFARE_ARRIVED };
/* An agent's flags. */
enum {
    WAYFARE_PAUSED = 1,
    WAYFARE_HOLDS = 2,
    WAYFARE_DRIVEN = 4,
    WAYFARE_REPLANNING = 8,    /* It had a route to this goal, and waits for another. */
    WAYFARE_SHARES_FIELD = 16, /* It follows a shared flow field. */
    WAYFARE_AT_DOOR = 32,      /* It stands until a timed door lets it through. */
    WAYFARE_WALLED_IN = 64,    /* A wall was built over it, with no way out. */
    WAYFARE_QUEUES = 128,      /* It stands because solid agents are in its way. */
    WAYFARE_STEPS_ASIDE = 256, /* It moves only to let others by. */
    WAYFARE_JAMMED = 512,      /* It has found no way past other agents. */
    WAYFARE_BREAKING = 1024    /* It is breaking a wall, or opening a door. */
};

typedef struct wayfare_motion {
    wayfare_vector velocity; /* In tiles a second. */
    wayfare_vector facing;   /* Of length 1, or 0,0 if the agent faces no way yet. */
} wayfare_motion;

typedef struct wayfare_agent_status {
    wayfare_position location; /* Without the offset that keeps agents apart. */
    wayfare_motion motion;
    double speed;
    double cost_paid; /* For all that it has walked. */
    uint64_t tag;
    wayfare_place tile;
    wayfare_place goal;   /* Of several, the first, or the one that it has reached. */
    wayfare_place breaks; /* With WAYFARE_BREAKING, the wall or door. */
    int32_t kind;
    int32_t flags;
    int32_t order; /* Such as WAYFARE_ORDER_GO. */
    int32_t orders_queued;
    int32_t stop;       /* The stop that a patrol is heading for. */
    int32_t outcome;    /* WAYFARE_OUTCOME_NONE unless it has arrived. */
    int32_t goal_index; /* The part of the goal that it has arrived at, or nearest to. */
} wayfare_agent_status;

/* A speed is in cost units a second. At 0 the game moves the agent, and reports where it is. */
WAYFARE_API wayfare_status wayfare_agent_add(wayfare_navigator navigator, int32_t kind,
                                             const wayfare_place* at, double speed,
                                             wayfare_agent* agent);
WAYFARE_API wayfare_status wayfare_agent_remove(wayfare_navigator navigator, wayfare_agent agent);
WAYFARE_API wayfare_status wayfare_navigator_contains(wayfare_navigator navigator,
                                                      wayfare_agent agent, int32_t* contains);
/* Whether an agent of a kind could be added on exactly this tile now. */
WAYFARE_API wayfare_status wayfare_navigator_has_room(wayfare_navigator navigator, int32_t kind,
                                                      const wayfare_place* tile, int32_t* has_room);
/* Keeps a number of your own with an agent, which its status gives back. */
WAYFARE_API wayfare_status wayfare_agent_set_tag(wayfare_navigator navigator, wayfare_agent agent,
                                                 uint64_t tag);

/* All its agents, oldest first. */
WAYFARE_API wayfare_status wayfare_navigator_agents(wayfare_navigator navigator,
                                                    wayfare_agent* agents, size_t capacity,
                                                    size_t* count);
WAYFARE_API wayfare_status wayfare_navigator_agents_in(wayfare_navigator navigator,
                                                       const wayfare_rect* area,
                                                       wayfare_agent* agents, size_t capacity,
                                                       size_t* count);
/* Those within a straight distance on the same level, nearest first. */
WAYFARE_API wayfare_status wayfare_navigator_agents_near(wayfare_navigator navigator,
                                                         const wayfare_position* place,
                                                         double distance, wayfare_agent* agents,
                                                         size_t capacity, size_t* count);
/* The nearest on the same level, or 0. Unless `suits` is null, it is the nearest for which that
 * returns other than 0. It may ask the navigator questions, but must not change it. */
typedef int32_t (*wayfare_agent_filter)(void* context, wayfare_agent agent);
WAYFARE_API wayfare_status wayfare_navigator_nearest_agent(wayfare_navigator navigator,
                                                           const wayfare_position* place,
                                                           wayfare_agent_filter suits,
                                                           void* context, wayfare_agent* agent);

/* Where to draw agents, with their states. */
WAYFARE_API wayfare_status wayfare_navigator_positions(wayfare_navigator navigator,
                                                       const wayfare_agent* agents, size_t count,
                                                       wayfare_position* positions);
WAYFARE_API wayfare_status wayfare_navigator_motions(wayfare_navigator navigator,
                                                     const wayfare_agent* agents, size_t count,
                                                     wayfare_motion* motions);
WAYFARE_API wayfare_status wayfare_navigator_statuses(wayfare_navigator navigator,
                                                      const wayfare_agent* agents, size_t count,
                                                      size_t size, wayfare_agent_status* statuses);
/* The line that an agent will walk from where it is, with its cost; and the tiles of that route.
 * The lists are empty if it has no route. */
WAYFARE_API wayfare_status wayfare_agent_route(wayfare_navigator navigator, wayfare_agent agent,
                                               double* cost, wayfare_position* points,
                                               size_t capacity, size_t* count);
WAYFARE_API wayfare_status wayfare_agent_route_tiles(wayfare_navigator navigator,
                                                     wayfare_agent agent, wayfare_place* tiles,
                                                     size_t capacity, size_t* count);

/* A paused agent keeps its room, its order and its progress. */
WAYFARE_API wayfare_status wayfare_agent_set_paused(wayfare_navigator navigator,
                                                    wayfare_agent agent, int32_t paused);
/* Your game moves a driven agent and reports where it is. Solid agents keep out of its way. */
WAYFARE_API wayfare_status wayfare_agent_set_driven(wayfare_navigator navigator,
                                                    wayfare_agent agent, int32_t driven);
WAYFARE_API wayfare_status wayfare_agent_set_speed(wayfare_navigator navigator, wayfare_agent agent,
                                                   double speed);
/* Tells the navigator where your game has moved an agent. A position in a wall is ignored. */
WAYFARE_API wayfare_status wayfare_agent_report(wayfare_navigator navigator, wayfare_agent agent,
                                                const wayfare_position* at);
/* The position to steer towards, with the agent's state. With no route, it is the agent's own. */
WAYFARE_API wayfare_status wayfare_agent_next_waypoint(wayfare_navigator navigator,
                                                       wayfare_agent agent,
                                                       wayfare_position* waypoint);

/* The same three calls for many agents. `landed` may be null. */
WAYFARE_API wayfare_status wayfare_navigator_set_speeds(wayfare_navigator navigator,
                                                        const wayfare_agent* agents, size_t count,
                                                        const double* speeds);
WAYFARE_API wayfare_status wayfare_navigator_report(wayfare_navigator navigator,
                                                    const wayfare_agent* agents, size_t count,
                                                    const wayfare_position* positions,
                                                    wayfare_position* landed);
WAYFARE_API wayfare_status wayfare_navigator_next_waypoints(wayfare_navigator navigator,
                                                            const wayfare_agent* agents,
                                                            size_t count,
                                                            wayfare_position* waypoints);
/* The velocities nearest to `wanted` with which driven agents would touch no wall and no solid
 * agent for the next tenth of a second, in tiles a second. Both arrays may be the same. */
WAYFARE_API wayfare_status wayfare_navigator_safe_velocities(wayfare_navigator navigator,
                                                             const wayfare_agent* agents,
                                                             size_t count,
                                                             const wayfare_vector* wanted,
                                                             wayfare_vector* safe);

#ifdef __cplusplus
}
#endif

#endif
