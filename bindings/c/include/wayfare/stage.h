/* What a navigator does to run a whole level: spawning, roaming, leaving, traffic and queues.
 * The pointers in spawners and queues that you read are valid until you next read orders, spawners
 * or queues from that navigator. */
#ifndef WAYFARE_STAGE_H
#define WAYFARE_STAGE_H

#include "orders.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What an agent does when it arrives. */
enum { WAYFARE_STAYS, WAYFARE_LEAVES, WAYFARE_ROAMS, WAYFARE_ROAMS_TOWNS };
/* What a queue of solid agents is waiting for. */
enum {
    WAYFARE_CAUSE_GAP,
    WAYFARE_CAUSE_LINK,
    WAYFARE_CAUSE_DOOR,
    WAYFARE_CAUSE_GOAL,
    WAYFARE_CAUSE_CROWD
};
enum { WAYFARE_KINDS_SPEED = -1, WAYFARE_ENDLESS = -1 };

typedef struct wayfare_spawn_options {
    uint32_t size;
    int32_t kind;       /* 0 */
    double speed;       /* WAYFARE_KINDS_SPEED */
    uint64_t seed;      /* 0. It varies the random choices. */
    wayfare_goal to;    /* With no parts, each gets a random tile that it can reach. */
    int32_t nearest;    /* 0 */
    int32_t afterwards; /* WAYFARE_STAYS */
    int32_t scatter;    /* 0: they start up to so many tiles from `at`. */
    int32_t reserved;
    const wayfare_place* at; /* Null, for a random open tile each. */
} wayfare_spawn_options;

/* Sends agents from an area to a goal, in waves. There are 60 ticks to a second. */
typedef struct wayfare_spawner {
    wayfare_rect area; /* Each starts on a random open tile of it. */
    int32_t kind;
    wayfare_goal to;
    const wayfare_order* then; /* What they do after going there. These can name no agent. */
    size_t then_count;
    int32_t every;       /* The ticks from one wave to the next. */
    int32_t count;       /* The agents in each wave. */
    int32_t offset;      /* The ticks since its last wave, at time 0. */
    int32_t leave;       /* Whether they leave at their last goal. */
    int32_t total;       /* How many it sends in all, or WAYFARE_ENDLESS. */
    int32_t sent;        /* How many of that total it has sent. */
    double speed_spread; /* From 0 to 0.5: the share by which speeds differ from their kind's. */
    uint64_t seed;
} wayfare_spawner;

typedef struct wayfare_newcomer {
    wayfare_agent agent; /* It may have left again. */
    int32_t spawner;
    int32_t reserved;
} wayfare_newcomer;

typedef struct wayfare_leaver {
    wayfare_agent agent; /* It has been removed. */
    double cost_paid;
} wayfare_leaver;

/* The solid agents that wait for one place. */
typedef struct wayfare_queue {
    wayfare_place place;
    int32_t cause;
    const wayfare_agent* waiting; /* They may have been removed since. */
    size_t waiting_count;
    double lost;    /* The seconds lost since the count before. */
    int32_t passed; /* How many have got through since then. */
    int32_t reserved;
} wayfare_queue;

/* A period in which a solid agent was held up. */
typedef struct wayfare_holdup {
    wayfare_agent agent;
    wayfare_place place;
    int32_t reserved;
    double lasted, lost; /* In seconds. */
} wayfare_holdup;

WAYFARE_API wayfare_status wayfare_spawn_defaults(wayfare_spawn_options* options, size_t size);
/* Adds `count` agents with goals, and lists them. Solid agents that find no room are left out. */
WAYFARE_API wayfare_status wayfare_navigator_spawn(wayfare_navigator navigator,
                                                   const wayfare_spawn_options* options,
                                                   wayfare_agent* agents, size_t count,
                                                   size_t* added);
/* For an agent that is to leave, give its order after this. */
WAYFARE_API wayfare_status wayfare_agent_set_afterwards(wayfare_navigator navigator,
                                                        wayfare_agent agent, int32_t afterwards);
WAYFARE_API wayfare_status wayfare_navigator_set_towns(wayfare_navigator navigator,
                                                       const wayfare_place* towns, size_t count);
WAYFARE_API wayfare_status wayfare_navigator_spawners(wayfare_navigator navigator,
                                                      wayfare_spawner* spawners, size_t capacity,
                                                      size_t* count);
WAYFARE_API wayfare_status wayfare_navigator_set_spawners(wayfare_navigator navigator,
                                                          const wayfare_spawner* spawners,
                                                          size_t count);

/* The agents that spawners added in the last advance, and those that left in it. */
WAYFARE_API wayfare_status wayfare_navigator_newcomers(wayfare_navigator navigator,
                                                       wayfare_newcomer* newcomers, size_t capacity,
                                                       size_t* count);
WAYFARE_API wayfare_status wayfare_navigator_leavers(wayfare_navigator navigator,
                                                     wayfare_leaver* leavers, size_t capacity,
                                                     size_t* count);

/* The queues, which are counted four times a second, and the waits that have just ended. */
WAYFARE_API wayfare_status wayfare_navigator_queues(wayfare_navigator navigator,
                                                    wayfare_queue* queues, size_t capacity,
                                                    size_t* count);
WAYFARE_API wayfare_status wayfare_navigator_holdups(wayfare_navigator navigator,
                                                     wayfare_holdup* holdups, size_t capacity,
                                                     size_t* count);

/* From now on, records where agents walk even while congestion is off. */
WAYFARE_API wayfare_status wayfare_navigator_record_traffic(wayfare_navigator navigator);
/* How busy a tile has been recently, from 0 to 1. */
WAYFARE_API wayfare_status wayfare_navigator_traffic(wayfare_navigator navigator,
                                                     const wayfare_place* tile, double* busyness);

#ifdef __cplusplus
}
#endif

#endif
