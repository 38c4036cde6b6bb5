# %% q1 right
deaths_per_ha = round(sum(addresses.deaths) / window.iloc[0].area * 10000, 1)

# %% q1 mistake: square metre
swap(" / 10_000", "")

# %% q1 mistake: addresses per hectare
swap('addresses["deaths"].sum()', "len(addresses)")

# %% q1 wrong
swap("(window.area.sum() / 10_000)", "window.area.sum() / 10_000")

# %% q1 wrong
swap("10_000", "1_000_000")

# %% q1 visible-only
deaths_per_ha = 12.2

# %% q2 right
nearest_m = np.sort(cdist(address_xy, address_xy))[:, 1].mean()

# %% q2 mistake: street points
swap("address_xy", "street_xy")

# %% q2 wrong
swap("address_xy", "address_xy / 1000")

# %% q2 visible-only
nearest_m = 11.4

# %% q3 right
rng = np.random.default_rng(5)
street_nearest = [mean_nearest(rng.permutation(street_xy)[:324]) for _ in range(99)]

# %% q3 wrong
swap("len(addresses)", "10")

# %% q3 wrong
swap("rng.choice", "np.random.default_rng(1).choice")

# %% q3 wrong
swap(", replace=False", "")

# %% q3 wrong
swap("mean_nearest(pattern)", "pattern")

# %% q3 visible-only
street_nearest = list(np.linspace(16.2, 16.4, 99))

# %% q4 right
death_rate = (addresses.groupby("ring").deaths.sum() / (street_m / 100)).round(2)

# %% q4 mistake: per metre
swap("100 * ", "")

# %% q4 mistake: are counts
death_rate = addresses.groupby("ring")["deaths"].sum()

# %% q4 mistake: addresses per 100 m
swap(".sum()", ".size()")

# %% q4 wrong
swap("street_m", "street_m.sum()")

# %% q4 wrong
swap(".sum()", ".mean()")

# %% q4 right
swap("100 * addresses", "(100 * addresses")
swap("street_m", "street_m).round(1)")

# %% q4 visible-only
death_rate = street_m * 0 + 100 * addresses["deaths"].sum() / street_m.sum()

# %% q5 right
rates = addresses["ring"].value_counts() / street_m * 100
rate_ax = rates.plot.barh(xlabel="Addresses per 100 m", ylabel="Ring")

# %% q5 mistake: Label both
swap(', ylabel="Addresses per 100 m of street"', "")

# %% q5 right
swap("address_rate.plot", "address_rate.round(1).sort_values().plot")

# %% q5 right
rates = 100 * addresses.groupby("ring").size() / street_m
figure, rate_ax = plt.subplots()
rate_ax.bar(rates.index, rates, width=50, align="edge")
rate_ax.set(xlabel="Ring", ylabel="Addresses per 100 m")

# %% q5 visible-only
rate_ax = (street_m * 0 + 5.1).plot.bar(xlabel="Ring", ylabel="Addresses")

# %% q5 wrong
rates = 100 * addresses.groupby("ring").size() / street_m
figure, rate_ax = plt.subplots()
rate_ax.bar(addresses["ring"].unique(), rates, width=40)
rate_ax.set(xlabel="Ring", ylabel="Addresses per 100 m")

# %% q5 wrong
rate_ax = addresses.groupby("ring").size().plot.bar(xlabel="Ring", ylabel="Addresses")

# %% q6 right
top = street_xy[np.argmax(kernel_density(address_xy, street_xy, bandwidth=40))]
peak_m = round(cdist([top], pump_xy)[0, 0], 1)

# %% q6 mistake: the density
peak_m = kernel_density(address_xy, street_xy, 40).max()

# %% q6 mistake: swapped
swap("address_xy, street_xy", "street_xy, address_xy")

# %% q6 mistake: among the addresses
density = kernel_density(address_xy, address_xy, 40)
peak_m = cdist(address_xy, pump_xy)[density.argmax(), 0]

# %% q6 mistake: a position in
peak_m = kernel_density(address_xy, street_xy, 40).argmax()

# %% q6 wrong
swap("40", "20")

# %% q6 visible-only
peak_m = 48.9
