/* What agents are told to do. */
#ifndef WAYFARE_ORDERS_H
#define WAYFARE_ORDERS_H

#include "basics.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WAYFARE_ORDER_STOP,   /* Finish the step, and stand still. */
    WAYFARE_ORDER_GO,     /* Go to `goal`, perhaps `together`. */
    WAYFARE_ORDER_FOLLOW, /* Stay within `distance` of the one agent in `agents`. */
    WAYFARE_ORDER_PATROL, /* Walk a loop of `places`. */
    WAYFARE_ORDER_HOLD,   /* Stand still, and never be pushed. Solid agents' routes go round. */
    WAYFARE_ORDER_FLEE,   /* Keep `distance` from `agents` and `places`. */
    WAYFARE_ORDER_WANDER  /* Stroll about `goal`, and flee as above meanwhile. */
};
enum { WAYFARE_SHAPE_KEEP, WAYFARE_SHAPE_LINE, WAYFARE_SHAPE_COLUMN, WAYFARE_SHAPE_BOX };

/* How a group stands. With all members 0, it keeps its shape and faces its goal. */
typedef struct wayfare_formation {
    int32_t shape;
    int32_t facing_x, facing_y; /* Of any length: 1,0 is east. */
    int32_t abreast;            /* If not 0, how many stand in each row of a box. */
    int32_t has_offset;         /* Whether this agent has a place of your choosing... */
    int32_t offset_x, offset_y; /* ...so far from the middle of the group. */
} wayfare_formation;

/* Start with all members 0, and fill in those that its type uses. */
typedef struct wayfare_order {
    int32_t type;
    int32_t nearest; /* Whether to go as near as it can to a goal that is cut off. */
    wayfare_goal goal;
    const wayfare_agent* agents;
    size_t agent_count;
    const wayfare_place* places;
    size_t place_count;
    double distance;
    int32_t sight;     /* Whether a follower needs only to see its leader. */
    int32_t next_stop; /* The stop that a patrol is heading for. */
    int32_t together;  /* Whether all that begin this order in one frame go as a group. */
    wayfare_formation formation;
} wayfare_order;

/* Gives each of `count` agents an order, in place of all that it had. */
WAYFARE_API wayfare_status wayfare_navigator_give(wayfare_navigator navigator,
                                                  const wayfare_agent* agents, size_t count,
                                                  const wayfare_order* order);
/* Gives each an order to begin when it has finished those that it has. */
WAYFARE_API wayfare_status wayfare_navigator_queue(wayfare_navigator navigator,
                                                   const wayfare_agent* agents, size_t count,
                                                   const wayfare_order* order);
/* Sends each to a tile of its own. */
WAYFARE_API wayfare_status wayfare_navigator_send(wayfare_navigator navigator,
                                                  const wayfare_agent* agents, size_t count,
                                                  const wayfare_place* goals, int32_t nearest);
/* An agent's present order, and then its queue. Their pointers are valid until you next read
 * orders, spawners or queues from this navigator. */
WAYFARE_API wayfare_status wayfare_agent_orders(wayfare_navigator navigator, wayfare_agent agent,
                                                wayfare_order* orders, size_t capacity,
                                                size_t* count);
/* Has an agent plan its route again, ahead of other agents. */
WAYFARE_API wayfare_status wayfare_agent_replan(wayfare_navigator navigator, wayfare_agent agent);

/* Short ways to give one agent a common order. With `nearest`, an agent that cannot reach the goal
 * goes as near as it can, and goes on if a route opens. */
WAYFARE_API wayfare_status wayfare_agent_send(wayfare_navigator navigator, wayfare_agent agent,
                                              const wayfare_place* goal, int32_t nearest);
WAYFARE_API wayfare_status wayfare_agent_follow(wayfare_navigator navigator, wayfare_agent agent,
                                                wayfare_agent leader, double within);
WAYFARE_API wayfare_status wayfare_agent_patrol(wayfare_navigator navigator, wayfare_agent agent,
                                                const wayfare_place* stops, size_t count);
WAYFARE_API wayfare_status wayfare_agent_stop(wayfare_navigator navigator, wayfare_agent agent);
WAYFARE_API wayfare_status wayfare_agent_hold(wayfare_navigator navigator, wayfare_agent agent);

#ifdef __cplusplus
}
#endif

#endif
