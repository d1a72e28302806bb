/* A host device with the probe kernels on it. */
#ifndef TESTS_HOST_FIXTURE_H
#define TESTS_HOST_FIXTURE_H

#include "inputs/probe.h"
#include "probe.kstub.h"
#include "support/status.h"

#include <kstub/host.h>

struct fixture {
    kstub_device *device;
    probe_module *probe;
};

static inline struct fixture open_host(kstub_host_options options)
{
    struct fixture fixture;
    assert_ok(kstub_host_open(&options, &fixture.device));
    assert_ok(probe_load(fixture.device, NULL, &fixture.probe));
    return fixture;
}

static inline struct fixture open_threads(int64_t threads)
{
    return open_host((kstub_host_options){.threads = threads});
}

static inline void close_fixture(struct fixture fixture)
{
    assert_ok(probe_unload(fixture.probe));
    assert_ok(kstub_device_close(fixture.device));
}

#endif
