enum class Blend : unsigned char { Over, Add = 4 };
struct Light { float power; float4 colour; };
struct Layer { const float *pixels; int width; Blend blend; };

/// Lights each pixel.
///
/// The tile holds one row of a block.
/// @kstub items(width, height) block(16, 8) extent(out[width * height]) require(width % 2 == 0)
/// @kstub shared(float tile[block.x]) aligned(out, 32)
extern "C" __global__ void shade(float4 *out, int width, int height, Light light) {}

namespace layers {
__global__ void __launch_bounds__(128) flatten(Layer top, cudaTextureObject_t below, void *out) {}
}

__constant__ Light lights[2];
