given("walk is 400 m")
given("about 100 words")
added = served - served["Today"]
says("It brings", added["University"], 400, added["Kaartinkaupunki"])
says("longest walk from", *longest_m[["Today", "University", "Siltasaari"]])
says("Kaartinkaupunki wins", added.idxmax() == "Kaartinkaupunki")
says("does nothing for", longest_m["Kaartinkaupunki"] == longest_m["Today"])
says("Siltasaari shortens it most", longest_m.idxmin() == "Siltasaari")
farthest = addresses.geometry[walks["Today"].idxmax()]
says(
    "The longest walks start in Siltasaari",
    sites.distance(farthest).idxmin() == "Siltasaari",
)
