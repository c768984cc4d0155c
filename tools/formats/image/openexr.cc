#include "openexr.h"

#include <memory>
#include <string>
#include <vector>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>

namespace {

std::unique_ptr<Imf::MultiPartInputFile> opened;

template <typename Work> const char *attempt(Work work) {
    static std::string message;
    try {
        work();
        return nullptr;
    } catch (const std::exception &error) {
        message = error.what();
        return message.c_str();
    }
}

/* The library goes back to fill in its table of rows, which a pipe would not allow. */
class memory_stream : public Imf::OStream {
    std::string bytes;
    uint64_t at = 0;

  public:
    memory_stream() : Imf::OStream("the output") {}
    const std::string &written() const { return bytes; }
    void write(const char *text, int size) override {
        bytes.replace(at, size_t(size), text, size_t(size));
        at += size_t(size);
    }
    uint64_t tellp() override { return at; }
    void seekp(uint64_t place) override { at = place; }
};

const char *const written_channels[] = {"R", "G", "B"};

} // namespace

const char *open_exr(const char *path, const exr_channel **channels, size_t *count) {
    static std::vector<exr_channel> listed;
    return attempt([&] {
        opened = std::make_unique<Imf::MultiPartInputFile>(path);
        for (int part = 0; part < opened->parts(); part++) {
            const Imf::Header &header = opened->header(part);
            const Imath::Box2i &window = header.dataWindow();
            for (auto at = header.channels().begin(); at != header.channels().end(); ++at)
                listed.push_back({at.name(), opened->parts() > 1 ? header.name().c_str() : "", part,
                                  int64_t{window.max.x} - window.min.x + 1,
                                  int64_t{window.max.y} - window.min.y + 1,
                                  header.hasType() && Imf::isDeepData(header.type()),
                                  at.channel().type == Imf::UINT,
                                  at.channel().xSampling != 1 || at.channel().ySampling != 1});
        }
        *channels = listed.data();
        *count = listed.size();
    });
}

const char *read_exr_rows(const exr_channel *const channels[4], int first, int count,
                          float *texels) {
    return attempt([&] {
        Imf::InputPart part(*opened, channels[0]->part);
        Imath::Box2i rows = part.header().dataWindow();
        rows.min.y += first;
        rows.max.y = rows.min.y + count - 1;
        Imf::FrameBuffer buffer;
        for (size_t k = 0; k < 4; k++)
            if (channels[k])
                buffer.insert(channels[k]->name,
                              Imf::Slice::Make(Imf::FLOAT, texels + k, rows, 4 * sizeof(float)));
        part.setFrameBuffer(buffer);
        part.readPixels(rows.min.y, rows.max.y);
    });
}

struct exr_maker {
    memory_stream stream;
    std::unique_ptr<Imf::OutputFile> file;
};

const char *begin_exr(exr_maker **maker, int width, int height) {
    return attempt([&] {
        Imf::Header header(width, height);
        for (const char *name : written_channels)
            header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        *maker = new exr_maker;
        (*maker)->file = std::make_unique<Imf::OutputFile>((*maker)->stream, header);
    });
}

const char *add_exr_row(exr_maker *maker, const float *texels) {
    return attempt([&] {
        Imf::FrameBuffer buffer;
        for (const char *name : written_channels)
            buffer.insert(name, Imf::Slice(Imf::FLOAT, (char *)texels++, 3 * sizeof(float), 0));
        maker->file->setFrameBuffer(buffer);
        maker->file->writePixels(1);
    });
}

void end_exr(exr_maker *maker, void (*write)(void *context, const void *bytes, size_t size),
             void *context) {
    maker->file.reset();
    if (write)
        write(context, maker->stream.written().data(), maker->stream.written().size());
    delete maker;
}
