/* Written by `normpack check --write-golden`. A released version's rows never change. */
static const npk_golden_vector golden_vectors[] = {
    {"version=1,bits=32,precise=false,facing=+z",
     {0.00000000f, 0.00000000f, 1.00000000f}, 0x7FFF7FFF, {-1.52594876e-05f, -1.52594876e-05f, 1.00000000f}},
    {"version=1,bits=32,precise=false,facing=+z",
     {0.0877250582f, 0.323928922f, 0.942005515f}, 0x9EA0884B, {0.0877223015f, 0.323892951f, 0.942018151f}},
    {"version=1,bits=32,precise=false,facing=+z",
     {-0.600965083f, -0.601985931f, 0.525788784f}, 0x536D5380, {-0.600988567f, -0.601990938f, 0.525756180f}},
    {"version=1,bits=32,precise=false,facing=+z",
     {0.901629686f, 0.0551162772f, -0.428982645f}, 0xACB6FAE7, {0.901656628f, 0.0551456325f, -0.428922355f}},
    {"version=1,bits=32,precise=false,facing=+z",
     {0.929367721f, -0.303021103f, 0.210840732f}, 0x651FD26C, {0.929363489f, -0.303048998f, 0.210819557f}},
    {"version=1,bits=32,precise=false,facing=+z",
     {-0.824880719f, 0.550608814f, -0.128069207f}, 0xB9C62EDF, {-0.824892581f, 0.550586104f, -0.128090739f}},
    {"version=1,bits=32,precise=false,facing=+z",
     {-0.711226225f, 0.310440451f, 0.630701184f}, 0x980B48E7, {-0.711238444f, 0.310399383f, 0.630707622f}},
    {"version=1,bits=32,precise=false,facing=+z",
     {0.212185100f, 0.448793113f, -0.868079603f}, 0xEE3BDA6D, {0.212234885f, 0.448829085f, -0.868048847f}},
    {NULL, {0, 0, 0}, 0, {0, 0, 0}},
};

static const npk_golden_digest golden_digests[] = {
    {"version=1,bits=32,precise=false,facing=+z", 0x44C70D913EB9A34A},
    {"version=1,bits=32,precise=true,facing=+z", 0xDAC32FA65920B0A8},
    {NULL, 0},
};

static const npk_golden golden = {sizeof(npk_golden), golden_vectors, golden_digests};
