/* Written by `normpack check --write-golden`. A released version's rows never change. */
static const npk_golden_vector golden_vectors[] = {
    {"version=1,bits=24,precise=false,facing=+z",
     {0.00000000f, 0.00000000f, 1.00000000f}, 0x77FFFF, {-0.000244319584f, -0.000244319584f, 1.00000000f}},
    {"version=1,bits=24,precise=false,facing=+z",
     {0.0877250582f, 0.323928922f, 0.942005515f}, 0x98E984, {0.0875734463f, 0.323526055f, 0.942158103f}},
    {"version=1,bits=24,precise=false,facing=+z",
     {-0.600965083f, -0.601985931f, 0.525788784f}, 0x553637, {-0.601528108f, -0.602372348f, 0.524701297f}},
    {"version=1,bits=24,precise=false,facing=+z",
     {0.901629686f, 0.0551162772f, -0.428982645f}, 0xAFCBAE, {0.901446700f, 0.0548176207f, -0.429405481f}},
    {"version=1,bits=24,precise=false,facing=+z",
     {0.929367721f, -0.303021103f, 0.210840732f}, 0x6D5126, {0.929333925f, -0.303434402f, 0.210395217f}},
    {"version=1,bits=24,precise=false,facing=+z",
     {-0.824880719f, 0.550608814f, -0.128069207f}, 0xB29CED, {-0.824992895f, 0.550240159f, -0.128928185f}},
    {"version=1,bits=24,precise=false,facing=+z",
     {-0.711226225f, 0.310440451f, 0.630701184f}, 0x94808E, {-0.711344242f, 0.310280055f, 0.630647063f}},
    {"version=1,bits=24,precise=false,facing=+z",
     {0.212185100f, 0.448793113f, -0.868079603f}, 0xEDE3A6, {0.212078214f, 0.448799521f, -0.868102431f}},
    {NULL, {0, 0, 0}, 0, {0, 0, 0}},
};

static const npk_golden_digest golden_digests[] = {
    {"version=1,bits=24,precise=false,facing=+z", 0x6502D1B7245A6E4D},
    {"version=1,bits=24,precise=true,facing=+z", 0xD0DF75161718A130},
    {NULL, 0},
};

static const npk_golden golden = {sizeof(npk_golden), golden_vectors, golden_digests};
