#include <cstring>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

// One triangle with these normals and tangents, which keep their order. Returns its size.
extern "C" size_t write_draco_triangle(void *bytes, const float *normals, const float *tangents) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    for (const auto type : {draco::GeometryAttribute::POSITION, draco::GeometryAttribute::NORMAL})
        builder.SetAttributeValuesForFace(builder.AddAttribute(type, 3, draco::DT_FLOAT32),
                                          draco::FaceIndex(0), normals, normals + 3, normals + 6);
    builder.SetAttributeValuesForFace(
        builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_FLOAT32),
        draco::FaceIndex(0), tangents, tangents + 4, tangents + 8);
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::GENERIC, 12);
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::NORMAL, 12);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok())
        return 0;
    std::memcpy(bytes, buffer.data(), buffer.size());
    return buffer.size();
}
