/* `make bench-cuda`: a frame of codes unpacked by the C text, against moving the same bytes. Fails
 * if a kernel disagrees with the library. */
#include <algorithm>
#include <cstdio>
#include <vector>

#include <printed/hexband16.h>
#include <printed/hexband32.h>
#include <printed/oct16.h>
#include <printed/oct32.h>

extern "C" {
#include <tools/base/target.h>
#include <tools/measure/timing.h>
}

enum { FRAME = 3840 * 2160, THREADS = 256, ROUNDS = 21, LAUNCHES = 20 };
static const double TOLERANCE_DEG = 1e-4;

static void require(bool holds, const char *problem) {
    if (!holds) {
        fprintf(stderr, "bench-cuda: %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

static void require(cudaError_t status) {
    require(status == cudaSuccess, cudaGetErrorString(status));
}

template <typename T> struct on_device {
    T *at;
    on_device() { require(cudaMalloc(&at, FRAME * sizeof(T))); }
    ~on_device() { cudaFree(at); }
    void put(const std::vector<T> &from) {
        require(cudaMemcpy(at, from.data(), FRAME * sizeof(T), cudaMemcpyHostToDevice));
    }
    std::vector<T> get() const {
        std::vector<T> copy(FRAME);
        require(cudaMemcpy(copy.data(), at, FRAME * sizeof(T), cudaMemcpyDeviceToHost));
        return copy;
    }
};

typedef uint32_t packer(const float *);
typedef void unpacker(uint32_t, float *);

static __device__ void only_move(uint32_t code, float *n) {
    n[0] = n[1] = n[2] = __uint_as_float(code);
}

/* A thread loads all its codes first, so that the loads overlap. */
template <typename Code, unpacker unpack, int EACH>
__global__ void unpack_frame(const Code *__restrict__ codes, normal *__restrict__ normals) {
    static_assert(FRAME % (THREADS * EACH) == 0, "no block is partly outside the frame");
    const unsigned first = blockIdx.x * THREADS * EACH + threadIdx.x;
    uint32_t own[EACH];
#pragma unroll
    for (int i = 0; i < EACH; i++)
        own[i] = codes[first + i * THREADS];
#pragma unroll
    for (int i = 0; i < EACH; i++) {
        float n[3];
        unpack(own[i], n);
        normals[first + i * THREADS] = {n[0], n[1], n[2]};
    }
}

template <typename Code, packer pack>
__global__ void pack_frame(const normal *normals, Code *codes) {
    const unsigned i = blockIdx.x * THREADS + threadIdx.x;
    const float n[3] = {normals[i].x, normals[i].y, normals[i].z};
    codes[i] = (Code)pack(n);
}

template <typename Code> struct kernel {
    void (*function)(const Code *, normal *);
    int each;
    std::vector<float> microseconds;

    void launch(const Code *codes, normal *normals) const {
        function<<<FRAME / (THREADS * each), THREADS>>>(codes, normals);
    }
    void take_turn(const Code *codes, normal *normals) {
        cudaEvent_t start, end;
        float milliseconds;
        require(cudaEventCreate(&start));
        require(cudaEventCreate(&end));
        launch(codes, normals);
        require(cudaEventRecord(start));
        for (int i = 0; i < LAUNCHES; i++)
            launch(codes, normals);
        require(cudaEventRecord(end));
        require(cudaEventSynchronize(end));
        require(cudaGetLastError());
        require(cudaEventElapsedTime(&milliseconds, start, end));
        microseconds.push_back(milliseconds * 1000 / LAUNCHES);
        cudaEventDestroy(start);
        cudaEventDestroy(end);
    }
};

template <typename Code, unpacker unpack> std::vector<kernel<Code>> shapes_of() {
    return {{unpack_frame<Code, unpack, 1>, 1, {}},
            {unpack_frame<Code, unpack, 2>, 2, {}},
            {unpack_frame<Code, unpack, 4>, 4, {}},
            {unpack_frame<Code, unpack, 8>, 8, {}}};
}

/* The median turn of the fastest shape. */
template <typename Code> float best_time(std::vector<kernel<Code>> &shapes) {
    float best = INFINITY;
    for (auto &shape : shapes) {
        std::sort(shape.microseconds.begin(), shape.microseconds.end());
        best = std::min(best, shape.microseconds[ROUNDS / 2]);
    }
    return best;
}

static double largest_difference(const std::vector<normal> &got,
                                 const std::vector<normal> &expected) {
    double largest = 0;
    for (size_t i = 0; i < FRAME; i++) {
        require(fabs(length_of(got[i]) - 1) <= 2e-6, "an unpacked normal is not of unit length");
        largest = std::max(largest, degrees_between(got[i], expected[i]));
    }
    require(largest <= TOLERANCE_DEG, "unpacking disagrees with the library");
    return largest;
}

/* A normal on the border of two codes may get either. */
template <typename Code>
size_t count_other_codes(const npk_codec *codec, const std::vector<normal> &normals,
                         const std::vector<Code> &got, const std::vector<Code> &expected) {
    size_t others = 0;
    for (size_t i = 0; i < FRAME; i++) {
        if (got[i] == expected[i])
            continue;
        const uint32_t codes[] = {got[i], expected[i]};
        normal both[2];
        unpack_codes(codec, both, codes, 2);
        require(degrees_between(normals[i], both[0]) <=
                    npk_codec_instance(codec)->max_error_deg + TOLERANCE_DEG,
                "packing disagrees with the library");
        others++;
    }
    require(others < FRAME / 20, "packing gives too many other codes than the library's");
    return others;
}

template <typename Code, packer pack, unpacker unpack>
void run_row(const char *spec, const char *kind, const std::vector<normal> &normals) {
    npk_codec *codec;
    npk_error error;
    require(open_target(&codec, NULL, spec, 0, &error) == NPK_OK, error.message);
    std::vector<Code> codes(FRAME);
    std::vector<normal> expected(FRAME);
    npk_pack(codec, codes.data(), 0, &normals[0].x, 0, FRAME, NULL);
    npk_unpack(codec, &expected[0].x, 0, codes.data(), 0, FRAME);

    on_device<Code> device_codes;
    on_device<normal> device_normals;
    device_normals.put(normals);
    pack_frame<Code, pack><<<FRAME / THREADS, THREADS>>>(device_normals.at, device_codes.at);
    const size_t others = count_other_codes(codec, normals, device_codes.get(), codes);

    device_codes.put(codes);
    auto ours = shapes_of<Code, unpack>(), movers = shapes_of<Code, only_move>();
    double difference = 0;
    for (const auto &shape : ours) {
        require(cudaMemset(device_normals.at, 0, FRAME * sizeof(normal)));
        shape.launch(device_codes.at, device_normals.at);
        difference = std::max(difference, largest_difference(device_normals.get(), expected));
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < ours.size(); i++) {
            ours[i].take_turn(device_codes.at, device_normals.at);
            movers[i].take_turn(device_codes.at, device_normals.at);
        }
    }
    printf("%-17s%-8s%11.1f%11.1f%8.2f%13.2g%13zu\n", spec, kind, best_time(ours),
           best_time(movers), best_time(ours) / best_time(movers), difference, others);
    npk_codec_close(codec);
}

int main() {
    cudaDeviceProp device;
    require(cudaGetDeviceProperties(&device, 0));
    printf("3840 x 2160 codes on %s.\n\n%-17s%-8s%11s%11s%8s%13s%13s\n", device.name, "codec",
           "normals", "unpack, us", "move, us", "ratio", "degrees off", "other codes");
    std::vector<normal> normals(FRAME);
    for (const bool smooth : {true, false}) {
        uint64_t seed = 1;
        if (smooth)
            smooth_normals(normals.data(), FRAME);
        else
            random_normals(normals.data(), FRAME, zone{-1, 1}, &seed);
        const char *kind = smooth ? "smooth" : "random";
        run_row<uint16_t, oct16_pack, oct16_unpack>("oct:bits=16", kind, normals);
        run_row<uint32_t, oct32_pack, oct32_unpack>("oct:bits=32", kind, normals);
        run_row<uint16_t, hexband16_pack, hexband16_unpack>("hexband:bits=16", kind, normals);
        run_row<uint32_t, hexband32_pack, hexband32_unpack>("hexband:bits=32", kind, normals);
    }
}
