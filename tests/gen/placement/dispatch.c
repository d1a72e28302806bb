#include "dispatch.h"

#include "support/scratch.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <vulkan/vulkan.h>

#define MUST(call) cr_assert_eq(call, VK_SUCCESS)

enum {
    BINDINGS = 2,
    MAX_DEVICES = 8,
    BUFFER_BYTES = MAX_RESULTS * sizeof(double),
};

struct job {
    VkInstance instance;
    VkDevice device;
    VkDescriptorType types[BINDINGS];
    VkBuffer buffers[BINDINGS];
    VkDeviceMemory memory[BINDINGS];
    void *mapped[BINDINGS];
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool set_pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkShaderModule shader;
    VkPipeline pipeline;
    VkCommandPool command_pool;
};

static VkPhysicalDevice find_lavapipe(struct job *job)
{
    /* Leaves the drivers of real GPUs unloaded, and the shader cache unwritten. */
    setenv("VK_LOADER_DRIVERS_SELECT", "lvp*", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    /* Once unloaded, what the driver keeps in its globals would look like a leak. */
    (void)dlopen("libvulkan_lvp.so", RTLD_LAZY | RTLD_NODELETE);
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (vkCreateInstance(&instance, NULL, &job->instance) != VK_SUCCESS ||
        vkEnumeratePhysicalDevices(job->instance, &count, devices) < 0)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (strstr(properties.deviceName, "llvmpipe"))
            return devices[i];
    }
    cr_skip_test("lavapipe isn't installed (Debian: mesa-vulkan-drivers)");
    return NULL;
}

/* With every feature that it has, among them 8- and 16-bit storage. */
static void open_device(struct job *job)
{
    VkPhysicalDevice physical = find_lavapipe(job);
    VkPhysicalDeviceVulkan12Features features12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan11Features features11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &features12};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &features11};
    vkGetPhysicalDeviceFeatures2(physical, &features);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                 .pNext = &features,
                                 .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue};
    MUST(vkCreateDevice(physical, &device, NULL, &job->device));
}

/* lavapipe has one type of memory, which the host can map and needn't flush. */
static void make_buffer(struct job *job, size_t binding)
{
    VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                 .size = BUFFER_BYTES,
                                 .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                          VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT};
    MUST(vkCreateBuffer(job->device, &buffer, NULL, &job->buffers[binding]));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(job->device, job->buffers[binding], &needs);
    VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                   .allocationSize = needs.size};
    MUST(vkAllocateMemory(job->device, &memory, NULL, &job->memory[binding]));
    MUST(vkBindBufferMemory(job->device, job->buffers[binding], job->memory[binding], 0));
    MUST(vkMapMemory(job->device, job->memory[binding], 0, BUFFER_BYTES, 0, &job->mapped[binding]));
    memset(job->mapped[binding], 0, BUFFER_BYTES);
}

static void make_set(struct job *job)
{
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    VkDescriptorPoolSize sizes[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++) {
        bindings[i] =
            (VkDescriptorSetLayoutBinding){i, job->types[i], 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
        sizes[i] = (VkDescriptorPoolSize){job->types[i], 1};
    }
    VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = BINDINGS,
        .pBindings = bindings};
    MUST(vkCreateDescriptorSetLayout(job->device, &layout, NULL, &job->set_layout));
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = BINDINGS,
                                       .pPoolSizes = sizes};
    MUST(vkCreateDescriptorPool(job->device, &pool, NULL, &job->set_pool));
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = job->set_pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &job->set_layout};
    MUST(vkAllocateDescriptorSets(job->device, &set, &job->set));
    for (uint32_t i = 0; i < BINDINGS; i++) {
        make_buffer(job, i);
        VkDescriptorBufferInfo buffer = {job->buffers[i], 0, BUFFER_BYTES};
        VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = job->set,
                                      .dstBinding = i,
                                      .descriptorCount = 1,
                                      .descriptorType = job->types[i],
                                      .pBufferInfo = &buffer};
        vkUpdateDescriptorSets(job->device, 1, &write, 0, NULL);
    }
}

static void make_pipeline(struct job *job, const char *path, uint32_t push_bytes)
{
    VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, push_bytes};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &job->set_layout,
                                         .pushConstantRangeCount = push_bytes != 0,
                                         .pPushConstantRanges = &range};
    MUST(vkCreatePipelineLayout(job->device, &layout, NULL, &job->layout));
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    VkShaderModuleCreateInfo shader = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = (size_t)status.st_size};
    uint32_t *words = malloc(shader.codeSize);
    cr_assert_not_null(words);
    shader.pCode = memcpy(words, read_file(path), shader.codeSize);
    VkResult result = vkCreateShaderModule(job->device, &shader, NULL, &job->shader);
    free(words);
    MUST(result);
    VkComputePipelineCreateInfo pipeline = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = job->shader,
                  .pName = "main"},
        .layout = job->layout};
    MUST(vkCreateComputePipelines(job->device, NULL, 1, &pipeline, NULL, &job->pipeline));
}

static void run_once(struct job *job, const void *cluster, uint32_t push_bytes)
{
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    MUST(vkCreateCommandPool(job->device, &pool, NULL, &job->command_pool));
    VkCommandBufferAllocateInfo one = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandPool = job->command_pool,
                                       .commandBufferCount = 1};
    VkCommandBuffer commands;
    MUST(vkAllocateCommandBuffers(job->device, &one, &commands));
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    MUST(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, job->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, job->layout, 0, 1, &job->set,
                            0, NULL);
    if (push_bytes)
        vkCmdPushConstants(commands, job->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, push_bytes,
                           cluster);
    vkCmdDispatch(commands, 1, 1, 1);
    MUST(vkEndCommandBuffer(commands));
    VkQueue queue;
    vkGetDeviceQueue(job->device, 0, 0, &queue);
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &commands};
    MUST(vkQueueSubmit(queue, 1, &submit, NULL));
    MUST(vkQueueWaitIdle(queue));
}

static void release(const struct job *job)
{
    vkDestroyCommandPool(job->device, job->command_pool, NULL);
    vkDestroyPipeline(job->device, job->pipeline, NULL);
    vkDestroyShaderModule(job->device, job->shader, NULL);
    vkDestroyPipelineLayout(job->device, job->layout, NULL);
    vkDestroyDescriptorPool(job->device, job->set_pool, NULL);
    vkDestroyDescriptorSetLayout(job->device, job->set_layout, NULL);
    for (size_t i = 0; i < BINDINGS; i++) {
        vkDestroyBuffer(job->device, job->buffers[i], NULL);
        vkFreeMemory(job->device, job->memory[i], NULL);
    }
    vkDestroyDevice(job->device, NULL);
    vkDestroyInstance(job->instance, NULL);
}

void dispatch(double results[MAX_RESULTS], const char *shader, kstub_vulkan_route route,
              const void *cluster, uint32_t size)
{
    struct job job = {
        .types = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, route == KSTUB_VULKAN_UNIFORM_BUFFER
                                                         ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                         : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    uint32_t push_bytes = route == KSTUB_VULKAN_PUSH_CONSTANT ? size : 0;
    cr_assert_leq(size, BUFFER_BYTES);
    open_device(&job);
    make_set(&job);
    make_pipeline(&job, shader, push_bytes);
    if (!push_bytes)
        memcpy(job.mapped[1], cluster, size);
    run_once(&job, cluster, push_bytes);
    memcpy(results, job.mapped[0], BUFFER_BYTES);
    release(&job);
}
