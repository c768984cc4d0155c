#include "draco-stream.h"

#include <cmath>
#include <cstring>

#include <draco/compression/decode.h>

struct draco_stream {
    std::unique_ptr<draco::PointCloud> points;
};

const draco_stream *decode_draco(const void *bytes, size_t size, const char **problem) try {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size);
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    *problem = decoded.ok() ? nullptr : strdup(decoded.status().error_msg());
    return decoded.ok() ? new draco_stream{std::move(decoded).value()} : nullptr;
} catch (const std::exception &error) {
    *problem = strdup(error.what());
    return nullptr;
}

size_t draco_point_count(const draco_stream *stream) { return stream->points->num_points(); }

uint32_t *draco_triangles(const draco_stream *stream, size_t *count) {
    const auto *mesh = dynamic_cast<const draco::Mesh *>(stream->points.get());
    *count = mesh ? mesh->num_faces() : 0;
    auto *corners = new uint32_t[3 * *count];
    for (size_t i = 0; i < 3 * *count; i++)
        corners[i] = mesh->face(draco::FaceIndex(static_cast<uint32_t>(i / 3)))[i % 3].value();
    return corners;
}

// Encoders often leave it to the glTF to say that integers are normalized. A power of two brings
// those near unit length, and keeps their direction to the bit.
static float scale_of(const draco::PointAttribute &attribute) {
    const draco::DataType type = attribute.data_type();
    if (attribute.normalized() || !draco::IsDataTypeIntegral(type))
        return 1;
    const bool is_signed = type == draco::DT_INT8 || type == draco::DT_INT16;
    return std::ldexp(1.0f, is_signed - 8 * draco::DataTypeLength(type));
}

float *draco_values(const draco_stream *stream, size_t id, size_t axes, bool is_normalized) {
    const auto *attribute = stream->points->GetAttributeByUniqueId(static_cast<uint32_t>(id));
    if (!attribute || attribute->num_components() != axes)
        return nullptr;
    const size_t count = draco_point_count(stream);
    const float scale = is_normalized ? scale_of(*attribute) : 1;
    auto *values = new float[count * axes]();
    for (uint32_t i = 0; i < count; i++)
        attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(i)),
                                static_cast<int8_t>(axes), values + i * axes);
    for (size_t i = 0; i < count * axes; i++)
        values[i] *= scale;
    return values;
}
