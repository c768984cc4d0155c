#include <cstring>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

// One triangle with these normals, which are floats or else signed bytes, and these tangents. They
// keep their order, and the normals are also the positions. Returns its size.
extern "C" size_t write_draco_triangle(void *bytes, const void *normals, bool are_bytes,
                                       const float *tangents) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const char *first = static_cast<const char *>(normals);
    const size_t step = are_bytes ? 3 : 12;
    for (const auto type : {draco::GeometryAttribute::POSITION, draco::GeometryAttribute::NORMAL})
        builder.SetAttributeValuesForFace(
            builder.AddAttribute(type, 3, are_bytes ? draco::DT_INT8 : draco::DT_FLOAT32),
            draco::FaceIndex(0), first, first + step, first + 2 * step);
    builder.SetAttributeValuesForFace(
        builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_FLOAT32),
        draco::FaceIndex(0), tangents, tangents + 4, tangents + 8);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    if (!are_bytes)
        encoder.SetAttributeQuantization(draco::GeometryAttribute::NORMAL, 12);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok())
        return 0;
    std::memcpy(bytes, buffer.data(), buffer.size());
    return buffer.size();
}
