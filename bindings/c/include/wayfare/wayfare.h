/* Wayfare's C interface, for C99 and for any language that calls C. Include only this header.
 *
 * Every function that can fail returns a status, and wayfare_message() then says why. A call that
 * is refused changes nothing. A null pointer, or a handle that has been destroyed, is refused.
 *
 * An options struct begins with its size. Have its _defaults function fill it in, and then change
 * what you need. Later releases only add members at the end. A null pointer to options stands for
 * the defaults. Other structs that may grow are read with their `size`: pass sizeof one of them.
 *
 * Functions that return a list copy at most `capacity` items, and set `count` to the list's full
 * length. With a capacity of 0, the array may be null. Text is in UTF-8.
 *
 * Any number of threads may find routes on a grid while none edits it. Anything else is for one
 * thread at a time. Whatever is made for a grid keeps it alive for as long as it needs it. */
#ifndef WAYFARE_H
#define WAYFARE_H

#include "agents.h"
#include "grid.h"
#include "navigator.h"
#include "orders.h"
#include "questions.h"
#include "routes.h"
#include "stage.h"

#endif
