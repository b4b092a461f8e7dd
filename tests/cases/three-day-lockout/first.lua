GargulDB = {
  ["AwardHistory"] = {
    ["68932436031942750985"] = {
      ["checksum"] = "68932436031942750985",
      ["itemID"] = 33281,
      ["itemLink"] = "|cffa335ee|Hitem:33281::::::::70::::::::::|h[Brooch of Nature's Mercy]|h|r",
      ["awardedTo"] = "Pell-Testrealm",
      ["awardedBy"] = "Orrin-Testrealm",
      ["timestamp"] = 1793755800,
      ["SR"] = false,
      ["OS"] = false,
      ["WL"] = false,
      ["PL"] = false,
      ["TMB"] = false,
      ["received"] = true,
      ["winnerClass"] = 8,
      ["softresID"] = "aB3dE0",
    },
  },
  ["SoftRes"] = {
    ["MetaData"] = {
      ["id"] = "aB3dE0",
      ["importedAt"] = 1793753100,
      ["hidden"] = false,
      ["importString"] = "eJyNjrEKwkAMhl+lZHa4eq1FNwVnBUfpELxUD+4q5IJLuXc3VxTq5hTy/eH7M0EkQYeCsKsm8E4H4MG6o4FVBQ/vHI3KBgyJFDB6dxFkSXtRXHdb27WNMSaXa2THlIhflDS89srSc5Alm2DESKXlxOzHUnILmEoGEe9UgBeKn+P5IWvXdaMFi7XN/Qy+sjOF8Ler/XVt1NXnN5i1Tgk=",
    },
    ["SoftReserves"] = {
      {
        ["name"] = "Orrin",
        ["class"] = "mage",
        ["note"] = "",
        ["plusOnes"] = 0,
        ["Items"] = {
          33214,
          33215,
        },
      },
      {
        ["name"] = "Pell",
        ["class"] = "mage",
        ["note"] = "",
        ["plusOnes"] = 0,
        ["Items"] = {
          33215,
          33216,
        },
      },
    },
  },
  ["LoadDetails"] = {
    ["7.8.0"] = 1790000000,
    ["lastLoadedOn"] = 1793752800,
  },
}
