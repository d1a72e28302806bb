/* Loading the OpenCL library, and wording its errors. */
#include "driver.h"

#include "error.h"
#include "platform/platform.h"

#define SYMBOL(name, optional) {#name, offsetof(struct kstub_opencl_driver, name), optional},
#define REQUIRED(result, name, parameters) SYMBOL(name, false)
#define OPTIONAL(result, name, parameters) SYMBOL(name, true)

static const struct kstub_symbol symbols[] = {KSTUB_OPENCL_REQUIRED_FUNCTIONS(REQUIRED)
                                                  KSTUB_OPENCL_OPTIONAL_FUNCTIONS(OPTIONAL)};

static const struct kstub_library library = {
    .file = KSTUB_OPENCL_LIBRARY,
    .symbols = symbols,
    .symbol_count = sizeof symbols / sizeof *symbols,
    .preloadable = true,
};

kstub_status kstub_opencl_driver_load(struct kstub_opencl_driver *driver, kstub_resolver resolver,
                                      void *user)
{
    return kstub_library_bind(&library, resolver, user, driver);
}

static const char *error_name(cl_int error)
{
#define NAMED(name, value) {name, #name},
    static const struct {
        cl_int error;
        const char *name;
    } names[] = {KSTUB_OPENCL_ERRORS(NAMED)};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i].error == error)
            return names[i].name;
    return "an unknown error";
}

kstub_status kstub_opencl_check(const char *call, cl_int error)
{
    if (error == CL_SUCCESS)
        return KSTUB_OK;
    kstub_set_error(error, "%s returned %s (%d)", call, error_name(error), error);
    switch (error) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE: /* never for a size of 0, which doesn't reach the driver */
        return KSTUB_ERROR_OUT_OF_MEMORY;
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_COMPILER_NOT_AVAILABLE:
    case CL_INVALID_BINARY:
    case CL_INVALID_BUILD_OPTIONS:
    case CL_INVALID_PROGRAM_EXECUTABLE:
        return KSTUB_ERROR_BUILD;
    default:
        return KSTUB_ERROR_DRIVER;
    }
}
