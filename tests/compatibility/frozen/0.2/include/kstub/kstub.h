/* The kstub runtime: devices, streams, events, memory, modules and launch shapes.
 *
 * Every call may be made from any thread. The library never prints unasked, exits or aborts.
 * Public structs start zeroed, zero means the default, and only the library sets `reserved`. */
#ifndef KSTUB_KSTUB_H
#define KSTUB_KSTUB_H

#include <kstub/borrow.h>
#include <kstub/device.h>
#include <kstub/event.h>
#include <kstub/kernel.h>
#include <kstub/memory.h>
#include <kstub/module.h>
#include <kstub/shape.h>
#include <kstub/status.h>
#include <kstub/stream.h>
#include <kstub/types.h>
#include <kstub/vector.h>
#include <kstub/view.h>

#endif
