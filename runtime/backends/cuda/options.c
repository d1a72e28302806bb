/* Launches with a cluster or with the caller's attributes, through cuLaunchKernelEx. */
#include "cuda_backend.h"

enum {
    MOST_ATTRIBUTES = 32, /* about twice as many as there are kinds */
    OWN_ATTRIBUTES = 2
};

static const struct kstub_cuda_attribute *attributes_of(const kstub_launch_options *options)
{
    return (const void *)options->attributes;
}

static bool is_cluster(const struct kstub_cuda_attribute *attribute)
{
    const unsigned *sizes = attribute->value.cluster;
    return attribute->id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION &&
           (sizes[0] | sizes[1] | sizes[2]) != 0;
}

static bool is_cooperative(const struct kstub_cuda_attribute *attribute)
{
    return attribute->id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE && attribute->value.cooperative;
}

static kstub_status read_attributes(struct kstub_full_request *launch)
{
    kstub_launch_options *options = launch->options;
    if (options->attribute_count > MOST_ATTRIBUTES)
        return kstub_fail(KSTUB_ERROR_LIMIT, "%zu attributes are over the limit of %d",
                          options->attribute_count, MOST_ATTRIBUTES);
    for (size_t i = 0; i < options->attribute_count; i++) {
        const struct kstub_cuda_attribute *attribute = &attributes_of(options)[i];
        if (is_cooperative(attribute))
            launch->request.flags |= KSTUB_LAUNCH_COOPERATIVE;
        if (!is_cluster(attribute))
            continue;
        kstub_dim3 cluster = kstub_cluster_complete(kstub_dim3_from(attribute->value.cluster));
        if (options->cluster.x != 0 && memcmp(&cluster, &options->cluster, sizeof cluster) != 0)
            return kstub_refuse("attributes[%zu] gives the cluster a second, different size", i);
        options->cluster = cluster;
    }
    return KSTUB_OK;
}

/* The driver has the last word, since the caller may have set a size on the function. */
static kstub_status check_needs_no_cluster(const kstub_kernel *kernel)
{
    int must_be_set = 0, width = 0;
    KSTUB_TRY(KSTUB_CUDA_CALL(kernel->device, cuFuncGetAttribute, &must_be_set,
                              CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET, kernel->native));
    KSTUB_TRY(KSTUB_CUDA_CALL(kernel->device, cuFuncGetAttribute, &width,
                              CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH, kernel->native));
    if (!must_be_set || width != 0)
        return KSTUB_OK;
    return kstub_refuse("its __cluster_dims__() has no size, so the launch must give one; set "
                        "'cluster' in the options of kstub_with()");
}

kstub_status kstub_cuda_settle_options(kstub_kernel *kernel, struct kstub_full_request *launch)
{
    if (launch->options)
        KSTUB_TRY(read_attributes(launch));
    kstub_dim3 cluster = launch->options ? launch->options->cluster : (kstub_dim3){0};
    if (kstub_cuda_of(kernel->device)->has_clusters)
        return cluster.x == 0 && kernel->variant->needs_cluster ? check_needs_no_cluster(kernel)
                                                                : KSTUB_OK;
    if ((cluster.x | cluster.y | cluster.z) > 1)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "%s has no clusters, which need a GPU of sm_90 or later",
                          kernel->device->info.selector);
    return KSTUB_OK;
}

/* The caller's attributes keep their places. Ours follow, and are the only ones of their kinds. */
static unsigned list_attributes(struct kstub_cuda_attribute *list, const struct kstub_cuda *cuda,
                                const struct kstub_full_request *launch)
{
    const kstub_launch_options *options = launch->options;
    unsigned count = 0;
    for (; count < options->attribute_count; count++) {
        list[count] = attributes_of(options)[count];
        if (list[count].id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION ||
            list[count].id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
            list[count].id = CU_LAUNCH_ATTRIBUTE_IGNORE;
    }
    /* Each size divides the grid's, so it fits. Any device runs clusters of one block. */
    kstub_dim3 cluster = options->cluster;
    if (cluster.x != 0 && cuda->has_clusters)
        list[count++] = (struct kstub_cuda_attribute){
            CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION,
            {.cluster = {(unsigned)cluster.x, (unsigned)cluster.y, (unsigned)cluster.z}}};
    if (launch->request.flags & KSTUB_LAUNCH_COOPERATIVE)
        list[count++] = (struct kstub_cuda_attribute){CU_LAUNCH_ATTRIBUTE_COOPERATIVE, {1}};
    return count;
}

/* Only what the driver changed is written, since other attributes may be read-only. */
static void return_results(const kstub_launch_options *options,
                           const struct kstub_cuda_attribute *list)
{
    for (size_t i = 0; i < options->attribute_count; i++) {
        const char *own = attributes_of(options)[i].value.bytes;
        if (memcmp(own, list[i].value.bytes, sizeof list[i].value.bytes) != 0)
            memcpy((char *)own, list[i].value.bytes, sizeof list[i].value.bytes);
    }
}

static kstub_status explain(kstub_status status)
{
    int code = kstub_last_driver_error();
    if (status == KSTUB_ERROR_DRIVER && code == CUDA_ERROR_INVALID_CLUSTER_SIZE)
        return kstub_fail_driver(KSTUB_ERROR_LIMIT, code,
                                 "%s; a cluster of more than 8 blocks needs the function's "
                                 "CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED",
                                 kstub_last_error());
    return status == KSTUB_ERROR_DRIVER && code == CUDA_ERROR_NOT_SUPPORTED
               ? KSTUB_ERROR_UNSUPPORTED
               : status;
}

static kstub_status launch_with(kstub_kernel *kernel, CUstream stream,
                                const struct kstub_full_request *launch)
{
    const struct kstub_cuda *cuda = kstub_cuda_of(kernel->device);
    const kstub_launch_request *request = &launch->request;
    if (!cuda->driver.cuLaunchKernelEx)
        return kstub_fail(KSTUB_ERROR_UNSUPPORTED,
                          "the driver has no cuLaunchKernelEx, which clusters and attributes need");
    if (request->flags & KSTUB_LAUNCH_COOPERATIVE)
        KSTUB_TRY(kstub_cuda_check_cooperative(kernel, request));
    struct kstub_cuda_attribute list[MOST_ATTRIBUTES + OWN_ATTRIBUTES];
    const kstub_dim3 grid = request->grid, block = request->block;
    const CUlaunchConfig config = {
        .grid = {(unsigned)grid.x, (unsigned)grid.y, (unsigned)grid.z},
        .block = {(unsigned)block.x, (unsigned)block.y, (unsigned)block.z},
        .shared_bytes = (unsigned)request->shared_bytes,
        .stream = stream,
        .attributes = list,
        .attribute_count = list_attributes(list, cuda, launch),
    };
    KSTUB_TRY(explain(KSTUB_CUDA_CALL(kernel->device, cuLaunchKernelEx, &config, kernel->native,
                                      (void **)request->addresses, NULL)));
    return_results(launch->options, list);
    return KSTUB_OK;
}

kstub_status kstub_cuda_launch_with(kstub_kernel *kernel, const struct kstub_queue *queue,
                                    const kstub_launch_request *request)
{
    return kstub_launch_result(
        kernel, launch_with(kernel, queue->native, (const struct kstub_full_request *)request));
}
