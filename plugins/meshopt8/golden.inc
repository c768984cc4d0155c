/* Written by `normpack check --write-golden`. A released version's rows never change. */
static const npk_golden_vector golden_vectors[] = {
    {"version=1,bits=16,precise=false,facing=+z",
     {0.00000000f, 0.00000000f, 1.00000000f}, 0x0, {0.00000000f, 0.00000000f, 1.00000000f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {0.0877250582f, 0.323928922f, 0.942005515f}, 0x1E09, {0.0942082405f, 0.321878135f, 0.942082405f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {-0.600965083f, -0.601985931f, 0.525788784f}, 0xD4D4, {-0.600064397f, -0.600064397f, 0.529004157f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {0.901629686f, 0.0551162772f, -0.428982645f}, 0x2C7A, {0.903804362f, 0.0550141782f, -0.424395084f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {0.929367721f, -0.303021103f, 0.210840732f}, 0xE552, {0.929364383f, -0.307162791f, 0.204775199f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {-0.824880719f, 0.550608814f, -0.128069207f}, 0x39AF, {-0.828159153f, 0.544218898f, -0.134082913f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {-0.711226225f, 0.310440451f, 0.630701184f}, 0x18C9, {-0.716691017f, 0.315028995f, 0.622182310f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {0.212185100f, 0.448793113f, -0.868079603f}, 0x6D5A, {0.220445111f, 0.448763251f, -0.866034329f}},
    {NULL, {0, 0, 0}, 0, {0, 0, 0}},
};

static const npk_golden_digest golden_digests[] = {
    {"version=1,bits=16,precise=false,facing=+z", 0xA87708C4B20B29AB},
    {"version=1,bits=16,precise=true,facing=+z", 0xA87708C4B20B29AB},
    {"version=1,bits=16,precise=false,facing=-z", 0x60890D6DEE6B445B},
    {NULL, 0},
};

static const npk_golden golden = {sizeof(npk_golden), golden_vectors, golden_digests};
