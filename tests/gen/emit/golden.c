#include "compile.h"

#define HERE PROJECT_DIR "/tests/gen/emit"

/* After a change that is meant, run this same command without --verify and read the difference. */
Test(golden, the_output_is_unchanged)
{
    assert_success(run("cd '" HERE "/inputs' && '" KSTUBGEN
                       "' gen --verify --name scene -o ../golden "
                       "scene.cu scene.cl scene_host.c"));
}

Test(golden, the_output_compiles)
{
    assert_compiles(HERE "/golden/scene.kstub.c");
}
