//! Images as maps: a pixel is a cell, and a dark or transparent one is a wall.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use pathstar_grid::{Grid, Rules, check_size};

use super::ros_yaml;
use crate::error::refuse;
use crate::values::{Written, build_grid};
use crate::{Error, Format, GridMap, LoadOptions, Reading, Result, Source, Values};

/// Deflate packs at best this many bytes into one.
const BEST_COMPRESSION: u64 = 1032;

/// What a decoder may use apart from the pixels, as for a compressed colour profile.
const DECODER_BYTES: u64 = 64 << 20;

pub fn recognise(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok()
}

pub fn read(source: &Source, format: ImageFormat, options: &LoadOptions) -> Result<GridMap> {
    if options.values.is_none()
        && let Some(yaml) = source.path.as_deref().and_then(ros_yaml::yaml_naming)
    {
        refuse!(
            "this is the image of the ROS map {}, so its grey is unknown space, not floor; \
             open that YAML or, to read it as a plain picture anyway, pass --values free",
            yaml.display()
        );
    }
    let (mut image, orientation) = decode(&source.bytes, format, options)?;
    image.apply_orientation(orientation);
    let values = options.values.unwrap_or(Values::Free);
    let (size, color) = ((image.width(), image.height()), image.color());
    let channels = color.channel_count().into();
    let grid = match image.as_flat_samples_u16() {
        Some(deep) => to_grid(size, deep.samples, channels, values, options.rules),
        None => to_grid(size, image.as_bytes(), channels, values, options.rules),
    }?;
    Ok(GridMap::unmarked(grid, Format::Image, Reading::Pixels(values)))
}

/// Decodes an image, having checked its size first, and tells which way up it goes.
pub fn decode(
    bytes: &[u8],
    format: ImageFormat,
    options: &LoadOptions,
) -> Result<(DynamicImage, Orientation)> {
    if !matches!(format, ImageFormat::Png | ImageFormat::Pnm | ImageFormat::Bmp | ImageFormat::Jpeg)
    {
        refuse!("{format:?} images are not read; save the map as PNG, PGM, BMP or JPEG");
    }
    let unreadable = |error: ImageError| Error::invalid(format!("cannot read the image: {error}"));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(DECODER_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;

    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    if let Some(most) = options.max_image_side.filter(|&most| width.max(height) > most) {
        refuse!("the image is {width} x {height}, and the limit here is {most} on a side");
    }
    if is_cut_short(bytes, format, &decoder) {
        refuse!("the file is cut short: it cannot hold {width} x {height} pixels");
    }
    // The image crate would abort the process if its allocation failed.
    let needed = usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX);
    if Vec::<u8>::new().try_reserve_exact(needed).is_err() {
        refuse!("there is not enough memory for {width} x {height} pixels");
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(unreadable)?, orientation))
}

fn is_cut_short(bytes: &[u8], format: ImageFormat, decoder: &impl ImageDecoder) -> bool {
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    let bits = pixels * u64::from(decoder.original_color_type().bits_per_pixel());
    let least_bits = match format {
        ImageFormat::Pnm => bits,
        // A palette image reports its colours' depth, not that of its indexes.
        _ => pixels / BEST_COMPRESSION,
    };
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    let (start_of_scan, end_of_image) = (0xda, 0xd9);
    // The JPEG decoder would paint the missing part grey, which reads as floor.
    let unfinished = format == ImageFormat::Jpeg && last(end_of_image) < last(start_of_scan);
    unfinished || least_bits / 8 > bytes.len() as u64
}

/// A pixel's grey level, with the weights that Nav2's loader gives the colours.
#[inline]
pub fn grey<T: Copy + Into<u32>>(pixel: &[T]) -> u32 {
    match *pixel {
        [r, g, b, ..] => (306 * r.into() + 601 * g.into() + 117 * b.into()) >> 10,
        _ => pixel[0].into(),
    }
}

fn to_grid<T: Copy + Into<u32>>(
    size: (u32, u32),
    samples: &[T],
    channels: usize,
    values: Values,
    rules: Rules,
) -> Result<Grid> {
    let half = 1 << (8 * size_of::<T>() - 1);
    let cells = samples.chunks_exact(channels).map(|pixel| {
        let grey = grey(pixel);
        match *pixel {
            [_, alpha] | [_, _, _, alpha] if alpha.into() < half => Written::WALL,
            _ if values == Values::Costs => Written::number(grey.into()),
            _ => Written::number((grey >= half).into()),
        }
    });
    build_grid(size, cells, Reading::Pixels(values), rules)
}
