says(
    "Each neighbourhood lies in one",
    neighbourhoods["neighbourhood"].is_unique,
    neighbourhoods["borough"].notna().all(),
)
slider_r = pd.Series({size: frame[-1] for size, frame in frames.items()})
says(
    "With 250 m cells r is 0.12, and with 6,000 m cells it is 0.85",
    slider_r.index[0],
    slider_r.iloc[0],
    slider_r.index[-1],
    slider_r.iloc[-1],
)
small_listings, small_stops = frames[250][0]
says(
    "Nearly all small cells have no rail stop",
    (small_stops > 0).sum() < 0.05 * frames[250][2],
)
says(
    "usually falls in another cell",
    small_listings[small_stops > 0].sum() < 0.2 * np.nansum(small_listings),
)
says("Listings crowd into the centre", listings.within(inner_city).mean() > 0.6)
says("within 500 m", setting("rail_stops.buffer(#)"))
says("within 5 km", setting("middle[0].buffer(#)") / 1000)
given("about 100 words")
says("The boroughs give r = 0.74", borough_r, neighbourhood_r)
says("is higher for boroughs", borough_r > neighbourhood_r)
inner = near_pct[["Inner city: listings, measured", "Inner city: ground"]]
says("holds most listings, 73%", is_inner.mean() > 0.5, inner.iloc[0])
says("so is 61%", inner.iloc[1])
outer = near_pct[["Outer city: listings, measured", "Outer city: ground"]]
says("64% of listings against 17%", *outer)
says("in the outer city it is large", outer.iloc[0] > 3 * outer.iloc[1])
city_gap = near_pct["City: listings, measured"] - near_pct["City: ground"]
says("the gap is much smaller", 0 < inner.iloc[0] - inner.iloc[1] < city_gap / 3)
