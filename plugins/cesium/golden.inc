/* Written by `normpack check --write-golden`. A released version's rows never change. */
static const npk_golden_vector golden_vectors[] = {
    {"version=1,bits=16,precise=false,facing=+z",
     {0.00000000f, 0.00000000f, 1.00000000f}, 0x8080, {0.00395250786f, 0.00395250786f, 0.999984384f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {0.0877250582f, 0.323928922f, 0.942005515f}, 0x9E88, {0.0904319361f, 0.324491054f, 0.941555977f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {-0.600965083f, -0.601985931f, 0.525788784f}, 0x5353, {-0.603185415f, -0.603185415f, 0.521856964f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {0.901629686f, 0.0551162772f, -0.428982645f}, 0xACFA, {0.901628137f, 0.0543148629f, -0.429088205f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {0.929367721f, -0.303021103f, 0.210840732f}, 0x65D2, {0.931104422f, -0.299082041f, 0.208793044f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {-0.824880719f, 0.550608814f, -0.128069207f}, 0xB92F, {-0.823857248f, 0.553161323f, -0.123578675f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {-0.711226225f, 0.310440451f, 0.630701184f}, 0x9749, {-0.705195189f, 0.304074973f, 0.640498281f}},
    {"version=1,bits=16,precise=false,facing=+z",
     {0.212185100f, 0.448793113f, -0.868079603f}, 0xEDDA, {0.215925187f, 0.443846405f, -0.869699240f}},
    {NULL, {0, 0, 0}, 0, {0, 0, 0}},
};

static const npk_golden_digest golden_digests[] = {
    {"version=1,bits=16,precise=false,facing=+z", 0xA5238240CF282C0F},
    {"version=1,bits=16,precise=true,facing=+z", 0x498093B5626FF942},
    {"version=1,bits=32,precise=false,facing=+z", 0x2F21EED9B071CE1C},
    {"version=1,bits=32,precise=true,facing=+z", 0xDAC32FA65920B0A8},
    {NULL, 0},
};

static const npk_golden golden = {sizeof(npk_golden), golden_vectors, golden_digests};
